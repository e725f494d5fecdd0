"""--blame, --trim-to and --save-dump."""

import json
import re
import shlex
import struct

import jsonschema
from harness import ROOT, Case, dump

SCHEMA = json.loads((ROOT / "docs/report.schema.json").read_text())
DEMO = ROOT / "dumps/demo.ppdmp"
PS1 = ROOT / "dumps/ps1/stress-02-gouraud.psxgpu.zst"


class Causes(Case):
    def vram(self, *arguments):
        return self.run_tool(*arguments, "--vram-save", "-").stdout

    def last_event(self, path, pixel, *arguments):
        return json.loads(self.run_tool(path, "--pixel", pixel, *arguments).stdout.splitlines()[-1])

    def last_colour(self, *arguments):
        return self.last_event(*arguments)["after"]

    def test_the_manual_shows_what_its_commands_print(self):
        self.put("dumps/demo.ppdmp", DEMO)
        blocks = re.findall(r"```console\n(.*?)```", (ROOT / "docs/investigate.md").read_text(), re.S)
        steps = re.findall(r"^\$ gereplay (.*)\n((?:[^$].*\n)*)", "".join(blocks), re.M)
        self.assertGreaterEqual(len(steps), 5)
        for command, shown in steps:
            done = self.run_tool(*shlex.split(command), code=1 if shown.startswith("fail") else 0)
            pattern = ".*".join(map(re.escape, shown.split("...")))
            self.assertRegex((done.stdout + done.stderr).decode(), re.compile(rf"\A{pattern}\Z", re.S))

    def test_a_batch_blames_both_consoles_as_single_runs_do(self):
        last = self.last_event(PS1, "50,50")["draw"]
        for name, path, draw in (("psp.ppdmp", DEMO, 36), ("ps1.psxgpu.zst", PS1, last)):
            self.put(f"in/{name}", path)
            self.run_tool(path, "--skip", draw, "-o", f"in/{name[:3]}.png")
        self.put("in/right.ppdmp", DEMO)
        self.put("in/right.png", ROOT / "expected/demo.png")
        report = json.loads(self.run_tool("in", "--blame", "--html", "r.html", code=1).stdout)
        jsonschema.validate(report, SCHEMA)
        ps1, psp, right = report["results"]
        self.assertEqual([ps1["blame"][0]["draw"], psp["blame"][0]["draw"]], [last, 36])
        self.assertEqual(psp["blame"][0]["pixels"], psp["differing_pixels"])
        self.assertNotIn("blame", right)
        self.assertGreaterEqual(self.get("r.html").count(b'"suspects":"iVBOR'), 2)
        self.assertEqual(self.results(DEMO, "--compare", "in/psp.png", "--blame", code=1)[0]["blame"], psp["blame"])

    def test_a_picture_of_ps1_vram_can_be_blamed(self):
        last = json.loads(self.run_tool(PS1, "--info").stdout)["draws"]
        self.run_tool(PS1, "--skip", last, "--vram-save", "vram.png")
        self.assertEqual(self.results(PS1, "--compare", "vram.png", "--blame", code=1)[0]["blame"][0]["draw"], last)

    def test_blame_leaves_the_other_outputs_alone(self):
        self.run_tool(DEMO, "--skip", 106, "-o", "other.png")
        self.run_tool(DEMO, "--compare", "other.png", "--blame", "--vram-save", "vram.bin", code=1)
        self.assertEqual(self.get("vram.bin"), self.vram(DEMO))

    def test_every_bundled_dump_is_saved_to_the_same_vram(self):
        for path in sorted((ROOT / "dumps").rglob("*.ppdmp")):
            with self.subTest(path.name):
                expected = self.vram(path, "--save-dump", "saved.ppdmp")
                self.assertTrue(self.vram("saved.ppdmp") == expected)

    def test_experiments_are_saved(self):
        for options in (["--only", "71-90"], ["--skip", "2-40"], ["--set", "FGE=0@80-"], ["--stop-after", "50"]):
            with self.subTest(options):
                self.run_tool(DEMO, *options, "--save-dump", "saved.ppdmp", "-o", "frame.png", "--depth-save", "z.bin")
                self.run_tool("saved.ppdmp", "--compare", "frame.png", "--compare-depth", "z.bin")
                self.assertTrue(self.vram("saved.ppdmp") == self.vram(DEMO, *options) != self.vram(DEMO))

    def test_a_list_is_saved_as_a_dump(self):
        words = [0x10080000, 0x9D000200, 0xD2000003, 0x1603FDDF, 0xD503FDDF, 0x1280011C, 0x01000100, 0x04060002,
                 0x0F000000, 0x0C000000]
        vertices = struct.pack("<I4hI4h", 0, 0, 0, 0, 0, 0x0000FF, 8, 8, 0, 0)
        self.put("ram.bin", struct.pack(f"<{len(words)}I", *words).ljust(0x100, b"\0") + vertices)
        self.put("vram.bin", bytes([7]) * (2 << 20))
        self.run_tool("ram.bin", "--psp-list", "0x08000000", "--vram-load", "vram.bin", "--save-dump", "saved.ppdmp")
        self.assertEqual(self.vram("saved.ppdmp")[28:36], bytes([255, 0, 0, 7, 7, 7, 7, 7]))

    def test_a_reflection_keeps_the_draws_behind_its_texture(self):
        self.run_tool(DEMO, "--trim-to", "340,235", "--save-dump", "small.ppdmp")
        self.assertEqual(self.last_colour("small.ppdmp", "340,235"), self.last_colour(DEMO, "340,235"))
        info = json.loads(self.run_tool("small.ppdmp", "--info").stdout)
        self.assertIn("vram-texture", info["features"])
        self.assertLess(info["draws"], 15)

    def test_a_ps1_dump_is_trimmed_but_not_saved(self):
        self.assertEqual(self.last_colour(PS1, "50,50", "--trim-to", "50,50"), self.last_colour(PS1, "50,50"))
        self.refused("does not apply to a PS1", PS1, "--save-dump", "saved.ppdmp")

    def test_bad_requests_are_refused(self):
        self.refused("x is 0 to 479 and y is 0 to 271", DEMO, "--trim-to", "470,0,11,1", "--save-dump", "s.ppdmp")
        self.refused("--blame needs --compare", DEMO, "--blame")
        self.put("own.ppdmp", dump("fog"))
        self.refused("own.ppdmp", "own.ppdmp", "--save-dump", "own.ppdmp")
