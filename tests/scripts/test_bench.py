"""scripts/bench, with a mock in place of PPSSPPHeadless."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

WRITES_A_PICTURE = '[ "$1" = --graphics=software ] && [ -f "$3" ] && sleep 0.05 && : >"${2#--screenshot-save=}"'


class Bench(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="with space "))
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy("dumps/synthetic/bezier-division.ppdmp", self.folder / "scene.ppdmp")

    def bench(self, peer_script=None):
        command = [sys.executable, "scripts/bench", os.environ["GEREPLAY"], self.folder, "--runs", "1",
                   "--batch", "3"]
        if peer_script:
            peer = self.folder / "peer"
            peer.write_text(f"#!/bin/sh\n{peer_script}\n")
            peer.chmod(0o755)
            command += ["--peer", peer]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def test_the_ratio_is_the_peers_time_over_ours(self):
        shutil.copy("dumps/ps1/stress-04-lines.psxgpu.zst", self.folder)
        run = self.bench(WRITES_A_PICTURE)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertNotIn("psxgpu", run.stdout)
        name, ours, _, theirs, ratio = run.stdout.splitlines()[1].split()
        self.assertEqual(name, "scene.ppdmp")
        expected = float(theirs) / float(ours)
        self.assertAlmostEqual(float(ratio.rstrip("x")), expected, delta=0.06 + expected / 50)

    def test_a_peer_that_draws_nothing_gets_no_ratio(self):
        run = self.bench("exit 0")
        self.assertEqual(run.returncode, 1)
        self.assertIn("no picture", run.stderr)
        self.assertNotIn("scene.ppdmp", run.stdout)

    def test_a_bad_dump_is_named_and_the_rest_are_timed(self):
        (self.folder / "bad.ppdmp").write_text("not a dump")
        run = self.bench()
        self.assertEqual(run.returncode, 1)
        self.assertIn("bad.ppdmp: left out", run.stderr)
        self.assertRegex(run.stdout, r"scene.ppdmp +[\d.]+ +[\d.]+\ngeometric mean.*\na batch of 3, compared: [\d.]+ ms")
