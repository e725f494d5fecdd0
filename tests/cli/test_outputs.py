import os
import resource
import signal
import subprocess
import time

from harness import GEREPLAY, ROOT, Case, grey


class Outputs(Case):
    def setUp(self):
        super().setUp()
        self.put("a.png", grey(1))
        self.put("b.png", grey(2))
        self.put("old.png", b"old")
        self.writing = ["a.png", "--compare", "b.png", "-o", "old.png"]

    def test_one_bad_output_stops_them_all(self):
        self.refused("none/r.xml: cannot write", *self.writing, "--junit", "none/r.xml")

    def test_a_write_that_fails_halfway_changes_nothing(self):
        self.refused("old.png: cannot write", *self.writing,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))

    def test_a_vram_file_of_the_wrong_size_is_named(self):
        for size in 0, 100, 1 << 20:
            self.put("short.bin", bytes(size))
            self.refused("short.bin", ROOT / "dumps/demo.ppdmp", "--vram-load", "short.bin", "-o", "old.png")

    def test_a_closed_pipe_changes_nothing(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.refused("standard output: cannot write", *self.writing, stdout=writer)

    def test_a_signal_changes_nothing(self):
        os.mkfifo(self.folder / "unread")
        before = self.snapshot()
        with subprocess.Popen([GEREPLAY, *self.writing, "--report", "unread"], cwd=self.folder) as process:
            while not list(self.folder.glob(".gereplay-*")) and process.poll() is None:
                time.sleep(0.005)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(self.snapshot(), before)

    def test_inputs_and_other_outputs_are_not_overwritten(self):
        (self.folder / "link.png").symlink_to("b.png")
        self.refused("an input or a reference", "a.png", "-o", "./a.png")
        self.refused("an input or a reference", *self.writing, "--diff", "link.png")
        self.refused("two outputs", *self.writing, "--diff", "./old.png")

    def test_links_and_modes_are_kept(self):
        (self.folder / "link.png").symlink_to("old.png")
        (self.folder / "old.png").chmod(0o604)
        self.run_tool("a.png", "-o", "link.png")
        self.assertTrue((self.folder / "link.png").is_symlink())
        self.assertEqual((self.folder / "old.png").stat().st_mode & 0o777, 0o604)
        self.run_tool("old.png", "--compare", "a.png")

    def test_a_pipe_is_written_to(self):
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.run_tool("a.png", "-o", "pipe")
        self.assertTrue((self.folder / "pipe").is_fifo())
        self.run_tool("-", "--compare", "a.png", input=os.read(reader, 4096))
