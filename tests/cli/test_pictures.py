import random
import struct
import zlib

from harness import Case, grey, png


def by_definition(width, height, first, second):
    """The metrics, worked out as docs/usage.md words them."""
    def around(x, y):
        return [min(max(y + j, 0), height - 1) * width + min(max(x + i, 0), width - 1)
                for j in (-1, 0, 1) for i in (-1, 0, 1)]

    def is_off(x, y):
        for own, other in ((first, second), (second, first)):
            for channel in range(3):
                near = [other[3 * at + channel] for at in around(x, y)]
                if not min(near) - 12 <= own[3 * (y * width + x) + channel] <= max(near) + 12:
                    return True
        return False

    def is_shifted(x, y):
        block = [3 * ((y + j) * width + x + i) for j in range(8) for i in range(8)]
        return any(abs(sum(gaps[at + channel] for at in block)) > 8 * 64 for channel in range(3))

    gaps = [a - b for a, b in zip(first, second)]
    points = [(x, y) for y in range(height) for x in range(width)]
    off = [is_off(*point) for point in points]
    xs, ys = zip(*(point for at, point in enumerate(points) if any(gaps[3 * at:3 * at + 3])))
    return {
        "crc32": f"{zlib.crc32(bytes(first)):08x}",
        "differing_pixels": len(xs),
        "max_difference": max(map(abs, gaps)),
        "area_pixels": sum(flag and sum(off[at] for at in around(*point)) >= 5 for flag, point in zip(off, points)),
        "shifted_blocks": sum(is_shifted(x, y) for y in range(0, height - 7, 8) for x in range(0, width - 7, 8)),
        "bounds": {"x": min(xs), "y": min(ys), "width": max(xs) - min(xs) + 1, "height": max(ys) - min(ys) + 1},
    }, sum(gap * gap for gap in gaps) / len(gaps)


def bmp(width, height, bits, rows):
    return b"BM" + struct.pack("<IIIIiiHH24x", 56 + len(rows), 0, 54, 40, width, height, 1, bits) + rows


class Pictures(Case):
    def compare(self, first, second, *options, code=0):
        self.put("a", first)
        self.put("b", second)
        return self.results("a", "--compare", "b", *options, code=code)[0]

    def test_metrics_follow_their_definitions(self):
        chance = random.Random(1)
        for width, height in (1, 1), (7, 3), (32, 8), (33, 17), (70, 20), (64, 9), (31, 16):
            first = [100 + chance.randrange(12) for _ in range(width * height * 3)]
            second = list(first)
            for _ in range(5):
                left, top, shift = chance.randrange(width), chance.randrange(height), chance.randrange(-9, 40)
                channel = chance.randrange(3)
                for y in range(top, min(top + 9, height)):
                    for x in range(left, min(left + 12, width)):
                        at = 3 * (y * width + x) + channel
                        second[at] = first[at] + shift + chance.randrange(1, 8)
            result = self.compare(png(width, height, first), png(width, height, second), code=1)
            wanted, mse = by_definition(width, height, first, second)
            self.assertEqual({key: result[key] for key in wanted}, wanted)
            self.assertAlmostEqual(result["mse"], mse, delta=1e-6)

    def test_limits(self):
        self.assertEqual(self.compare(grey(10), grey(12), "--max-mse", 4)["status"], "pass")
        self.compare(grey(10), grey(12), "--max-mse", 3.99, code=1)
        self.compare(grey(10), grey(18), "--tolerant", "--max-mse", 1)
        self.compare(grey(10), grey(19), "--tolerant", code=1)

    def test_alpha_counts_only_when_asked(self):
        first, second = png(1, 1, [1, 2, 3, 4], 6), png(1, 1, [1, 2, 3, 5], 6)
        self.compare(first, second)
        result = self.compare(first, second, "--alpha", code=1)
        self.assertEqual((result["differing_pixels"], result["mse"]), (1, 0))

    def test_every_kind_of_file_gives_the_same_pixels(self):
        black_over_white = png(1, 2, [0, 0, 0, 255, 255, 255])
        for other in (png(1, 2, [0, 128], 0, 1), png(1, 2, [0, 9, 255, 9], 4), png(1, 2, [0] * 6 + [255] * 6, 2, 16),
                      png(1, 2, [1, 0], 3, extra=[(b"PLTE", b"\xff\xff\xff\0\0\0")]),
                      bmp(1, 2, 24, b"\xff\xff\xff\0\0\0\0\0"), bmp(1, -2, 32, b"\0\0\0\7\xff\xff\xff\7")):
            self.compare(black_over_white, other)
        self.compare(png(1, 1, [10, 20, 30], extra=[(b"gAMA", struct.pack(">I", 100000))]),
                     bmp(1, 1, 32, bytes([30, 20, 10, 0])), "--alpha")

    def test_a_512_wide_screenshot_counts_as_its_left_part(self):
        wide = png(512, 272, ([7] * 480 * 3 + [99] * 32 * 3) * 272)
        self.compare(wide, grey(7, 480, 272))
        self.compare(grey(7, 480, 272), wide)

    def test_bad_references_are_named(self):
        self.put("a", grey(1))
        for words, contents in {"cut short: the PNG": grey(1)[:-5], "it is a JPEG": b"\xff\xd8\xff\xe0",
                                "it is empty": b"", "cut short: the BMP needs 86 bytes but has 58": bmp(4, 2, 32, b"1234"),
                                "its size is 16385x1": grey(1, 16385, 1),
                                "cannot be compared with a: the sizes differ": grey(1, 8, 8)}.items():
            self.put("b", contents)
            self.refused(f"b: {words}", "a", "--compare", "b", "-o", "out.png")

    def test_one_level_shows_in_the_difference_picture(self):
        self.compare(png(2, 1, [5] * 6), png(2, 1, [5] * 5 + [6]), "--diff", "d.png", code=1)
        self.compare(self.get("d.png"), png(6, 1, [5] * 11 + [6] + [0, 0, 0, 255, 60, 0]))
