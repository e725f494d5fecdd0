import json
import random
import re
import struct
import zlib

from harness import ROOT, Case, dump, reference

PS1 = ROOT / "dumps/ps1"
RED, GREEN, BLUE = 0xFF0000FF, 0xFF00FF00, 0xFFFF0000
SPRITES = 6


def pixel_of(png, x, y):
    """Of an 8-bit PNG whose rows are unfiltered, or differences from the left."""
    width, _, _, colour_type = struct.unpack(">IIBB", png[16:26])
    size = 4 if colour_type == 6 else 3
    data, at = b"", 8
    while at < len(png):
        length, kind = struct.unpack(">I4s", png[at:at + 8])
        data += png[at + 8:at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    step = width * size + 1
    row = zlib.decompress(data)[y * step:(y + 1) * step]
    first = {0: x, 1: 0}[row[0]]
    return [sum(row[1 + first * size + channel:1 + (x + 1) * size:size]) % 256 for channel in range(size)]


class DisplayList:
    """An image of PSP RAM: a list at its start that draws in 2D to an 8888 buffer, and data from 64 KB on."""

    def __init__(self):
        self.words, self.data = [], b""
        self.send((0x10, 0x080000), (0x9D, 512), (0xD2, 3), (0x16, 271 << 10 | 479), (0xD5, 271 << 10 | 479))

    def send(self, *commands):
        self.words += [number << 24 | value for number, value in commands]
        return self

    def place(self, data):
        address = 0x10000 + len(self.data)
        self.data += data + bytes(-len(data) % 16)
        return address

    def sprite(self, left, top, right, bottom, colour, u=0, v=0):
        corners = [(u, v, colour, left, top, 0), (u + right - left, v + bottom - top, colour, right, bottom, 0)]
        address = self.place(b"".join(struct.pack("<HHIhhH2x", *corner) for corner in corners))
        return self.send((0x12, 0x80011E), (0x01, address), (0x04, SPRITES << 16 | 2))

    def image(self):
        words = struct.pack(f"<{len(self.words) + 2}I", *self.words, 0x0F000000, 0x0C000000)
        return words.ljust(0x10000, b"\0") + self.data


class Looking(Case):
    def load(self, scene):
        return self.put("ram.bin", scene.image()), "--psp-list", "0x08000000"

    def lines(self, *arguments, code=0):
        return [json.loads(line) for line in self.run_tool(*arguments, code=code).stdout.splitlines()]

    def frame(self, *arguments):
        return self.run_tool(*arguments, "-o", "-").stdout

    def three_sprites(self):
        return self.load(DisplayList().sprite(0, 0, 30, 10, RED).sprite(10, 2, 30, 10, GREEN).sprite(20, 4, 30, 10, BLUE))

    def three_colours(self, *options):
        frame = self.frame(*self.three_sprites(), *options)
        return [pixel_of(frame, x, 5) for x in (5, 15, 25)]


class Listings(Looking):
    def test_draws_count_and_bound_their_pixels(self):
        draws = self.lines(*self.three_sprites(), "--draws", "--skip", "1")
        self.assertEqual([(each["draw"], each["primitive"], each["vertices"], each["pixels"]) for each in draws],
                         [(2, "sprites", 2, 160), (3, "sprites", 2, 60)])
        self.assertEqual(draws[0]["bounds"], {"x": 10, "y": 2, "width": 20, "height": 8})
        self.assertEqual(draws[0]["target"]["address"], "0x04000000")

    def test_a_feature_that_cannot_act_is_not_listed(self):
        fog_lighting_dxt5_bilinear = (0x1F, 1), (0x17, 1), (0xC3, 10), (0xC6, 0x101)
        scene = DisplayList().send(*fog_lighting_dxt5_bilinear).sprite(0, 0, 4, 4, RED)
        self.assertEqual(self.lines(*self.load(scene))[0]["features"], ["through", "sprites"])

    def test_specular_needs_a_colour_to_reflect(self):
        self.assertIn("specular", self.lines(dump("light-secondary"))[0]["features"])
        black = [f"--set=SLC{light}=0" for light in range(4)]
        self.assertNotIn("specular", self.lines(dump("light-secondary"), *black)[0]["features"])

    def test_every_feature_is_documented(self):
        names = re.findall(r'^FEATURE\(\w+, "(.*)"\)', (ROOT / "src/base/features.def").read_text(), re.M)
        section = (ROOT / "docs/investigate.md").read_text().split("| Stage | Features |")[1].split("\n\n")[0]
        self.assertCountEqual(re.findall("`(.*?)`", section), names)

    def test_info_goes_on_after_a_bad_dump(self):
        self.put("d/a.ppdmp", dump("skin").read_bytes()[:100])
        self.put("d/b.ppdmp", dump("texture-dxt5"))
        self.put("d/c.psxgpu.zst", PS1 / "stress-04-lines.psxgpu.zst")
        bad, psp, ps1 = self.lines("d", "--info", code=2)
        self.assertIn("a.ppdmp", bad["error"])
        self.assertEqual((psp["console"], psp["version"], ps1["console"]), ("psp", 6, "ps1"))
        self.assertIn("dxt5", psp["features"])
        self.assertIn("lines", ps1["features"])

    def test_commands_have_names_and_draw_numbers(self):
        text = self.run_tool(*self.three_sprites(), "--commands", "--skip", "2").stdout.decode()
        self.assertRegex(text, r"D2000003 +PSM +colour_format=8888\n")
        self.assertRegex(text, r"draw 2 +04060002 +PRIM +vertex_count=2 primitive=sprites \(skipped\)\n")

    def test_listings_agree_on_the_draws(self):
        for path in dump("mixed-1"), PS1 / "stress-04-lines.psxgpu.zst":
            count = self.lines(path)[0]["draws"]
            numbers = list(range(1, count + 1))
            self.assertEqual([each["draw"] for each in self.lines(path, "--draws")], numbers)
            text = self.run_tool(path, "--commands").stdout.decode()
            self.assertEqual([int(number) for number in re.findall(r"^draw (\d+)", text, re.M)], numbers)

    def test_state_has_registers_and_vertices(self):
        state = json.loads(self.run_tool(*self.three_sprites(), "--state", 2, "--set", "SPOW=0.1").stdout)
        self.assertEqual(state["registers"]["SCISSOR2"]["scissor_right"], 479)
        self.assertAlmostEqual(state["registers"]["SPOW"]["material_exponent"], 0.1, places=5)
        self.assertEqual([each["after"]["screen"] for each in state["vertices"]], [[10, 2], [30, 10]])
        self.assertEqual(state["vertices"][0]["before"]["colour"], [0, 255, 0, 255])

    def test_ps1_state_has_every_vertex_of_a_polyline(self):
        path = PS1 / "stress-04-lines.psxgpu.zst"
        for gouraud in False, True:
            draws = [each for each in self.lines(path, "--draws") if ("gouraud" in each["features"]) == gouraud]
            longest = max(draws, key=lambda each: each["vertices"])
            state = json.loads(self.run_tool(path, "--state", longest["draw"]).stdout)
            self.assertEqual(len(state["vertices"]), longest["vertices"])


class PixelHistory(Looking):
    def test_a_rejected_fragment_names_its_test(self):
        scene = DisplayList().sprite(0, 0, 4, 4, RED).send((0x22, 1), (0xDB, 0)).sprite(0, 0, 4, 4, GREEN)
        first, second = self.lines(*self.load(scene), "--pixel", "1,1")
        self.assertEqual((first["before"][:3], first["after"][:3]), ([0, 0, 0], [255, 0, 0]))
        self.assertEqual((second["draw"], second["rejected_by"], second["after"]), (2, "alpha-test", first["after"]))

    def test_a_source_leads_to_the_draw_in_the_other_buffer(self):
        texture = ((0x1E, 1), (0xA0, 0x100000), (0xA8, 0x040200), (0xB8, 0x909), (0xC3, 3), (0xC9, 3), (0xCB, 0))
        transfer = ((0xB2, 0x100000), (0xB3, 0x040200), (0xB5, 0x040200), (0xEB, 300 << 10 | 8), (0xEE, 7 << 10 | 7),
                    (0xEA, 1))
        for kind in "fragment", "transfer":
            scene = DisplayList().send((0x9C, 0x100000), (0x16, 0xFFFFF), (0xD5, 0xFFFFF))
            scene.sprite(10, 303, 11, 304, GREEN).send((0x9C, 0))
            if kind == "fragment":
                scene.send(*texture).sprite(0, 0, 8, 8, RED, u=8, v=300)
            else:
                scene.send(*transfer)
            last = self.lines(*self.load(scene), "--pixel", "2,3")[-1]
            source = last["source"]
            self.assertEqual((last["kind"], last["after"][:3], source["last_draw"]), (kind, [0, 255, 0], 1))
            origin = self.lines(*self.load(scene), "--display", source["display"], f"--pixel={source['x']},{source['y']}")
            self.assertEqual([(each["draw"], each["after"][:3]) for each in origin], [(1, [0, 255, 0])])

    def test_the_last_line_is_the_frames_pixel(self):
        chance = random.Random(1)
        names = "blend-565", "dither-4444", "stencil-5551", "transfer-565", "player-writes", "depth-mirror-565"
        runs = [[dump(name)] for name in names] + [
            [dump("mixed-3"), "--stop-after", 9],
            [dump("blend-8888"), "--display", "0x04000002,1024,5551"],
            [PS1 / "stress-08-transfers.psxgpu.zst"],
            [PS1 / "format-duckstation.psxgpu.zst", "--frame", 0],
            [PS1 / "format-redux-display.psxgpu.zst"],
        ]
        for run in runs:
            frame = self.frame(*run, "--alpha")
            width, height = struct.unpack(">II", frame[16:24])
            for _ in range(4):
                x, y = chance.randrange(width), chance.randrange(height)
                last = self.lines(*run, "--pixel", f"{x},{y}")[-1]
                self.assertEqual(last["after"], pixel_of(frame, x, y), (run, x, y))
                self.assertNotEqual(last["kind"], "display")


class Pictures(Looking):
    def test_textures_have_their_palettes_and_come_once(self):
        scene = DisplayList()
        scene.send((0x1E, 1), (0xA0, scene.place(bytes(range(16)))), (0xA8, 0x080010), (0xB8, 4), (0xC3, 5),
                   (0xC5, 0xFF03), (0xB1, 0x080000))
        for colour in RED, BLUE, RED:
            scene.send((0xB0, scene.place(struct.pack("<16I", GREEN, *[colour] * 15))), (0xC4, 2)).sprite(0, 0, 4, 4, 0)
        self.run_tool(*self.load(scene), "--textures", "t")
        first, second = json.loads(self.get("t/index.json"))["textures"]
        self.assertEqual((first["draws"], second["draws"], first["format"]), ([1, 3], [2], "clut8"))
        self.assertEqual([pixel_of(self.get("t/" + second["file"]), x, 0) for x in (0, 1)],
                         [[0, 255, 0, 255], [0, 0, 255, 255]])

    def test_a_texture_that_is_drawn_over_comes_again(self):
        scene = DisplayList().send((0xA0, 0x100000), (0xA8, 0x040200), (0xB8, 0x202), (0xC3, 3))
        for colour in RED, BLUE:
            scene.send((0x9C, 0x100000), (0x1E, 0)).sprite(0, 0, 4, 4, colour)
            scene.send((0x9C, 0), (0x1E, 1), (0xCB, 0)).sprite(0, 0, 4, 4, 0)
        self.run_tool(*self.load(scene), "--textures", "t")
        index = json.loads(self.get("t/index.json"))["textures"]
        self.assertEqual([pixel_of(self.get("t/" + each["file"]), 1, 1) for each in index], [[255, 0, 0], [0, 0, 255]])

    def assert_shows(self, picture, *run):
        self.assertEqual(self.results(*run, "--compare", picture)[0]["status"], "exact")

    def test_draw_images_are_the_frames_of_draws_that_changed_something(self):
        run = self.load(DisplayList().sprite(0, 0, 9, 9, RED).sprite(0, 0, 4, 4, RED).sprite(0, 0, 4, 4, BLUE))
        self.run_tool(*run, "--draw-images", "d")
        self.assertEqual(sorted(path.name for path in self.folder.glob("d/*")), ["draw-00001.png", "draw-00003.png"])
        self.assert_shows("d/draw-00001.png", *run, "--stop-after", 1)

    def test_many_draw_images_are_written_all_or_none(self):
        scene = DisplayList()
        for x in range(70):
            scene.sprite(x, 0, x + 1, 1, RED)
        run = self.load(scene)
        self.run_tool(*run, "--draw-images", "d")
        self.assertEqual(len(list(self.folder.glob("d/*"))), 70)
        for draw in 1, 32, 33, 34, 70:
            self.assert_shows(f"d/draw-{draw:05}.png", *run, "--stop-after", draw)
        for draw in 5, 69:
            self.put(f"blocked{draw}/draw-{draw:05}.png/file", b"")
            self.refused(f"draw-{draw:05}.png", *run, "--draw-images", f"blocked{draw}")

    def test_looking_leaves_the_frame_alone(self):
        self.run_tool(dump("render-to-texture"), "--textures", "t", "--draw-images", "d", "--state", 1, "--report", "r",
                      "--compare", reference("render-to-texture"))

    def test_frames_leaves_out_a_sync_with_no_picture(self):
        path = PS1 / "format-redux-display.psxgpu.zst"
        notes = self.run_tool(path, "--frames", "f").stderr.count(b"is left out")
        self.assertEqual((notes, len(list(self.folder.glob("f/*")))), (1, self.lines(path)[0]["frames"] - 1))


class Experiments(Looking):
    def test_only_and_skip(self):
        red, green, blue, black = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]
        self.assertEqual(self.three_colours("--skip", "2"), [red, red, blue])
        self.assertEqual(self.three_colours("--only", "3,2"), [black, green, blue])
        self.assertEqual(self.three_colours("--only", "2-", "--only", "1-2", "--skip", "3"), [red, green, green])

    def test_a_held_register_goes_back_to_the_dumps_value(self):
        masked = [[255, 0, 0], [255, 255, 0], [0, 0, 255]]
        for setting in "PMSKC=0xFF@2", "e8=255@2-2", "0xE8=ff@2", "protected_colour_bits=0x0000FF@2":
            self.assertEqual(self.three_colours("--set", setting), masked, setting)

    def test_a_hold_outlasts_the_dumps_own_writes(self):
        run = self.load(DisplayList().sprite(0, 0, 4, 4, RED).send((0xE8, 0xFFFFFF)).sprite(0, 0, 4, 4, BLUE))
        self.assertEqual(pixel_of(self.frame(*run, "--set", "PMSKC=0"), 0, 0), [0, 0, 255])

    def test_a_batch_takes_an_experiment(self):
        self.put("d/a.ppdmp", dump("fog"))
        self.run_tool("d", "-o", "out", "--set", "FGE=0", "--skip", "2")
        self.assertEqual(self.get("out/a.png"), self.frame(dump("fog"), "--set", "FGE=0", "--skip", "2"))
        self.assertNotEqual(self.get("out/a.png"), self.frame(dump("fog"), "--skip", "2"))

    def test_bad_numbers_get_the_valid_range(self):
        run = self.three_sprites()
        for line, words in {
            "--state 4": "1 to 3",
            "--state 0": "1 to 3",
            "--state=-1": "from 1 to",
            "--stop-after=-1": "from 1 to",
            "--skip 0": "1 to 3",
            "--only 2-4": "1 to 3",
            "--only 1-3,3-2": "1 to 3",
            "--skip 1,,2": "counted from 1",
            "--set FGE=0@4": "1 to 3",
            "--set 0x100=0": "0x00 to 0xFF",
            "--set FGE=0x1000000": "0 to 0xFFFFFF",
            "--set fog_on=2": "0 to 0x1",
            "--set depth_comparison=sometimes": "never, always",
            "--set PRIM=0": "cannot be held",
            "--set FGE": "REG=VALUE",
            "--pixel 480,0": "x is 0 to 479 and y is 0 to 271",
            "--pixel=-1,0": "479,271",
            "--state 2 --skip 2": "left out",
            "--draws --commands": "standard output",
        }.items():
            with self.subTest(line):
                self.refused(words, *run, *line.split())

    def test_set_does_not_apply_to_a_ps1(self):
        self.refused("does not apply", PS1 / "stress-04-lines.psxgpu.zst", "--set", "FGE=0")
