"""Damaged and extreme inputs. docs/limits.md."""

import lzma
import math
import resource
import struct
import subprocess
import sys
import zlib

from harness import GEREPLAY, ROOT, Case, dump, grey

sys.path.insert(0, str(ROOT / "tests"))
from support import made_files as made

GIB = 1 << 30
SPRITE = [*made.canvas(), made.vertices((0, 0), (8, 8)), made.draw(made.SPRITES, 2)]


def cap_address_space(size):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))


def dump_of_zeros(size):
    """A display record, in a data block of this size."""
    table = struct.pack("<BII", made.DISPLAY, 12, 0)
    return made.container(1, size, made.zstd(table), made.zstd(made.words(made.VRAM, 512, 3), size - 12))


class Damaged(Case):
    def test_every_container_is_refused_wherever_it_is_cut(self):
        self.put("old.png", b"old")
        ps1 = made.psxgpu((2, b""))
        for whole in (made.ppdmp(SPRITE), made.ppdmp(SPRITE, 3), made.zipped({"a.ppdmp": made.ppdmp(SPRITE)}),
                      made.zstd(ps1), lzma.compress(ps1)):
            self.run_tool(self.put("whole", whole), "-o", "/dev/null")
            for size in (0, 5, 21, len(whole) // 2, len(whole) - 2, len(whole) - 1):
                with self.subTest(start=whole[:12], size=size):
                    self.put("cut", whole[:size])
                    self.refused("cut: ", "cut", "-o", "old.png")

    def test_a_png_is_not_unpacked_far_past_its_last_row(self):
        self.put("a.png", grey(0))
        self.put("long.png", made.png_of_stream(16, 16, zlib.compress(bytes(1 << 20), 0)))
        self.refused("long.png: damaged PNG", "a.png", "--compare", "long.png")

    def test_the_widest_rows_are_not_taken_for_that(self):
        rows = zlib.compress(bytes(3 * (1 + 16384 * 8)), 0)
        self.put("wide.png", made.png_of_stream(16384, 3, rows, colour_type=6, bits=16))
        self.run_tool("wide.png", "--compare", "wide.png")


class Wild(Case):
    def test_wild_draws_end_and_give_the_same_bytes(self):
        numbers = (math.nan, math.inf, -math.inf, 3e38, -1e9, 65536, 100)
        corners = made.vertices(*((x, y) for x in numbers for y in numbers))
        records = [record for primitive in range(8) for record in (corners, made.draw(primitive, 65535))]
        self.put("wild", made.ppdmp([*made.canvas(64, 64), *records]))
        images = {self.run_tool("wild", "--vram-save", "-", *cpu).stdout for cpu in ([], ["--cpu", "baseline"])}
        self.assertEqual(len(images), 1)

    def test_a_fill_through_a_scrambled_view_covers_what_it_should(self):
        vram_size = 2 << 20
        for start, size, filled in ((0, vram_size - 64, vram_size - 64), (0, vram_size, vram_size),
                                    (vram_size - 64, 64, 64), (64, 2**32 - 1, vram_size)):
            self.put("fill", made.ppdmp([(made.FILL, made.words(made.VRAM + vram_size + start, 7, size))]))
            self.assertEqual(self.run_tool("fill", "--vram-save", "-").stdout.count(7), filled)

    def test_the_timeout_stops_one_enormous_draw(self):
        corners = made.vertices(*[(0, 0), (2000, 0), (0, 2000)] * 21845)
        self.put("huge", made.ppdmp([*made.canvas(1024, 1024, 1024), (made.COMMANDS, made.ge(ABE=1, DTE=1)),
                                     corners, made.draw(made.TRIANGLE_STRIP, 65535)]))
        self.refused("huge: timed out", "huge", "-o", "new.png", "--timeout", "0.05")


class Capped(Case):
    def setUp(self):
        super().setUp()
        if sys.platform != "linux" or subprocess.run([GEREPLAY, "--version"], capture_output=True, check=False,
                                                     preexec_fn=cap_address_space(GIB)).returncode != 0:
            self.skipTest("address space cannot be capped here, or a sanitizer needs more")

    def test_bombs_are_refused_before_the_memory_is_taken(self):
        bombs = {"psp": dump_of_zeros(GIB + 1), "ps1": made.zstd(made.psxgpu(), 2 * GIB),
                 "png": made.png_of_stream(16385, 16385, b""), "bmp": made.bmp(16385, 16385, 24, b"")}
        for name, bomb in bombs.items():
            with self.subTest(name):
                self.put(name, bomb)
                self.refused("limit", name, "-o", "new.png", preexec_fn=cap_address_space(GIB // 4))

    def test_many_jobs_fit(self):
        for number in range(64):
            self.put(f"in/psp{number}.ppdmp", dump("texture-dxt1"))
            self.put(f"in/ps1{number}.psxgpu", made.psxgpu((2, b"")))
        self.run_tool("in", "-o", "out", "-j", "128", preexec_fn=cap_address_space(2 * GIB))

    def test_dumps_that_fit_only_one_at_a_time_all_replay(self):
        for number in range(3):
            self.put(f"in/{number}.ppdmp", dump_of_zeros(200 << 20))
        self.run_tool("in", "-o", "out", "-j", "3", preexec_fn=cap_address_space(400 << 20))
