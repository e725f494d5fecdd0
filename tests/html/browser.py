"""The HTML report in a real browser; `make test-browser` runs this. sample_page.c describes the pictures.

With SCREENSHOTS set to a folder, each test leaves a picture of the page there.
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from chromium import Chromium

MARKUP = "</script><b>"


def failure(name, mse, x, y, width, height, difference, **more):
    return {"name": name, "input": f"dumps/{name}.ppdmp", "reference": f"expected/{name}.png", "status": "fail",
            "bit_exact": False, "mse": mse, "psnr": 40, "differing_pixels": width * height,
            "max_difference": difference, "area_pixels": 0, "shifted_blocks": 0, "change": "same",
            "bounds": {"x": x, "y": y, "width": width, "height": height}, "worst_difference": {"x": x, "y": y},
            "warnings": [], **more}


REPORT = {
    "schema": 1,
    "summary": {"total": 6, "exact": 1, "pass": 0, "fail": 4, "missing": 0, "updated": 0, "error": 1},
    "results": [
        failure(MARKUP, 4.08, 10, 30, 50, 20, 40, blame_features=["specular"],
                blame=[{"draw": 421, "pixels": 500, "share": 1, "features": ["specular", "fog"]},
                       {"draw": 7, "pixels": 500, "share": 0.5}]),
        {"name": "cut", "status": "error", "error": "cut.ppdmp: cut short", "warnings": []},
        {"name": "equal", "status": "exact", "bit_exact": True, "mse": 0, "differing_pixels": 0, "warnings": []},
        failure("faint", 0.000003, 300, 200, 1, 1, 1, warnings=["self-texture: draw 3 samples <what> it writes"],
                depth={"bit_exact": False, "differing_pixels": 1200},
                probes={"total": 23, "failures": [{"draw": 5, "offset": 0, "actual": 0, "expected": 17,
                                                   "label": "Offset 2"}]}),
        failure("huge", 0.000012, 1990, 700, 1, 1, 9),
        failure("left-out", 0.000001, 0, 0, 1, 1, 1),
    ],
}


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        cls.sample = cls.folder / "sample.html"
        cls.sample.write_bytes(subprocess.check_output([os.environ["SAMPLE_PAGE"], json.dumps(REPORT)]))
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.browser.open(self.sample)
        self.press()

    def tearDown(self):
        if "SCREENSHOTS" in os.environ:
            self.browser.screenshot(Path(os.environ["SCREENSHOTS"], f"{self._testMethodName}.png"))
        self.assertEqual(self.browser.events_called("Runtime.exceptionThrown"), [])
        log = [event["entry"] for event in self.browser.events_called("Log.entryAdded")]
        self.assertEqual([entry for entry in log if entry["level"] == "error"], [])
        urls = [event["request"]["url"] for event in self.browser.events_called("Network.requestWillBeSent")]
        self.assertEqual(len([url for url in urls if not url.startswith("data:")]), 1, "only the page is fetched")

    def press(self, *keys):
        """Presses the keys, and waits for the pictures to be decoded."""
        self.browser.press(*keys)
        self.browser.evaluate("""(async () => {
            for (let tries = 0; !viewer.pictures && !byId("viewer").hidden; tries++) {
              if (tries > 3000) throw new Error("no pictures");
              await new Promise((done) => setTimeout(done, 10));
            }})()""")

    def text(self, selector):
        return " ".join(self.browser.evaluate(f"document.querySelector('{selector}').innerText").split())

    def names(self):
        return self.browser.evaluate("[...byId('rows').rows].map((row) => row.cells[0].innerText)")

    def colour(self, x, y):
        return self.browser.evaluate(f"[...byId('canvas').getContext('2d').getImageData({x}, {y}, 1, 1).data]")[:3]

    def point_at(self, x, y, zoom=1):
        box = self.browser.box("#canvas")
        self.browser.move_to(box["x"] + (x + 0.5) * zoom, box["y"] + (y + 0.5) * zoom)

    def test_worst_comes_first_and_names_stay_text(self):
        self.assertEqual(self.names(), [MARKUP, "huge", "faint", "left-out", "cut", "equal"])
        self.assertTrue(self.text("#title").startswith(MARKUP))

    def test_a_heading_sorts_and_then_reverses(self):
        self.browser.click("#columns th")
        self.assertEqual(self.names(), [MARKUP, "cut", "equal", "faint", "huge", "left-out"])
        self.browser.click("#columns th")
        self.assertEqual(self.names(), ["left-out", "huge", "faint", "equal", "cut", MARKUP])

    def test_filters(self):
        self.browser.click("#statuses .error")
        self.assertEqual(self.names(), ["cut"])
        self.assertIn("cut.ppdmp: cut short", self.text("#details"))
        self.browser.click("#statuses .total")
        self.press("/", *"Self-tex")
        self.assertEqual(self.names(), ["faint"])
        self.press("?")
        self.assertEqual(self.names(), [])

    def test_space_flips_and_one_level_stands_out(self):
        self.press("ArrowDown", "ArrowDown")
        self.assertGreater(max(self.colour(300, 200)), 220)
        self.assertLess(max(self.colour(301, 200)), 90)
        self.press(" ")
        self.assertEqual(self.colour(300, 200), [44, 200, 100])
        self.press(" ")
        self.assertEqual(self.colour(300, 200), [44, 200, 101])
        self.press("d")

    def test_values_under_the_pointer_at_any_zoom(self):
        self.assertEqual(self.browser.box("#canvas")["width"], 480)
        self.point_at(12, 31)
        self.assertRegex(self.text("#pixel"), r"^12,31 ?actual 12 31 100 ?expected 12 31 60 ?off by 40 ?from draw 421$")
        self.press("+", "+")
        self.assertEqual(self.browser.box("#canvas")["width"], 4 * 480)
        self.point_at(60, 31, zoom=4)
        self.assertRegex(self.text("#pixel"), r"^60,31 ?actual 60 31 100 ?expected 60 31 100 ?equal$")

    def test_each_suspect_lights_its_own_pixels(self):
        def lit():
            return [self.colour(x, 35)[0] >= 200 and self.colour(x, 35)[2] >= 200 for x in (20, 50, 70)]

        self.assertIn("421 500 100% specular, fog", self.text("#suspects"))
        self.press("a", "s")
        self.assertEqual(lit(), [True, False, False])
        self.browser.click("#suspects tbody tr:last-child")
        self.assertEqual(lit(), [False, True, False])

    def test_warnings_depth_and_probes(self):
        self.press("ArrowDown", "ArrowDown")
        for words in ("samples <what> it writes", "Depth 1,200 pixels off", "1 of 23 failed", "0x11 Offset 2"):
            self.assertIn(words, self.text("#details"))

    def test_says_what_did_not_fit(self):
        self.assertIn("whole frames for 2 of 4 failures, close-ups for 1, and no picture for 1", self.text("#omitted"))
        self.press("ArrowDown", "ArrowDown", "ArrowDown")
        self.assertIn("did not fit", self.text("#picture-note"))
        self.press("ArrowUp", "ArrowUp")
        self.assertIn("around the worst difference", self.text("#picture-note"))
        self.assertRegex(self.text("#pixel"), r"1990,700 ?actual 198 188 100 ?expected 198 188 109")

    def test_the_commands_own_page(self):
        page = self.folder / "command.html"
        run = subprocess.run([os.environ["GEREPLAY"], "expected/synthetic/bezier-attributes.png", "--html", page,
                              "--compare", "expected/synthetic/bezier-division.png"],
                             capture_output=True, check=False)
        self.assertEqual(run.returncode, 1, run.stderr)
        worst = json.loads(run.stdout)["results"][0]["worst_difference"]
        self.browser.open(page)
        for key, side in (("e", "expected"), ("a", "actual")):
            self.press(key)
            self.assertEqual(self.colour(worst["x"], worst["y"]), worst[side])


if __name__ == "__main__":
    unittest.main()
