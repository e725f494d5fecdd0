import json
import os
import xml.etree.ElementTree

import jsonschema
from harness import ROOT, Case, grey

BATCH = ["in", "--expected", "ref"]


class Batch(Case):
    def pair(self, name, actual, expected, ending=".png"):
        self.put(f"in/{name}.png", grey(actual))
        self.put(f"ref/{name}{ending}", grey(expected))

    def test_pairing(self):
        self.pair("sub/a", 1, 1, "-psp.png")
        self.put("ref/sub/a.png", grey(2))
        self.pair("b", 1, 1, "-soft.png")
        self.pair("c", 1, 2)
        self.put("in/.hidden/x.png", grey(1))
        self.assertEqual(self.field("reference", *BATCH, code=1),
                         {"b": "ref/b-soft.png", "c": "ref/c.png", "sub/a": "ref/sub/a-psp.png"})
        self.assertEqual(self.field("status", *BATCH, "--suffix", "soft", "--allow-missing"),
                         {"b": "exact", "c": "missing", "sub/a": "missing"})
        self.assertEqual(self.field("status", *BATCH, "--filter", "SUB/"), {"sub/a": "exact"})

    def test_a_picture_is_not_its_own_reference(self):
        self.put("in/a.png", grey(1))
        self.assertEqual(self.field("status", "in", code=1), {"a": "missing"})

    def test_an_empty_batch_is_an_error(self):
        self.put("in/notes.txt", b"")
        self.refused("has no dumps", "in")
        self.pair("a", 1, 1)
        self.refused("no input's path contains", *BATCH, "--filter", "zebra")
        self.refused("cannot read the folder", "in", "--expected", "typo", "--allow-missing")

    def test_bad_entries_are_errors_and_spoil_nothing_else(self):
        for name in "good", "twin", "dangling":
            self.pair(name, 1, 1)
        self.put("in/twin.BMP", grey(1))
        os.mkfifo(self.folder / "in/pipe.png")
        (self.folder / "in/loop").symlink_to(".")
        (self.folder / "ref/dangling-psp.png").symlink_to("gone")
        self.assertEqual(self.field("status", *BATCH, "--allow-missing", code=2),
                         {"good": "exact", "twin": "error", "dangling": "error", "pipe": "error", "loop": "error"})

    def test_update(self):
        self.pair("capture", 1, 2, "-psp.png")
        self.pair("soft", 1, 2, "-soft.png")
        self.pair("bitmap", 1, 2, ".bmp")
        self.put("in/sub/new.png", grey(3))
        others = ["soft", "bitmap", "sub/new"]
        self.assertEqual(self.field("status", *BATCH, "--update", code=1),
                         {"capture": "fail", **dict.fromkeys(others, "updated")})
        self.assertEqual(self.field("status", *BATCH, code=1), {"capture": "fail", **dict.fromkeys(others, "exact")})
        self.assertEqual(self.get("ref/capture-psp.png"), grey(2))
        self.assertEqual(self.get("ref/bitmap.bmp")[:2], b"BM")

    def test_outputs(self):
        self.pair("sub/bad", 1, 2)
        self.pair("good", 1, 1)
        self.refused("among the references", *BATCH, "-o", "ref")
        self.refused("an input or a reference", "in", "-o", "in")
        self.refused("cannot write", *BATCH, "-o", "out/deep", "--report", "none/r.json")
        self.run_tool(*BATCH, "-o", "out", "--diff", "out", code=1)
        self.assertEqual({path.name for path in (self.folder / "out").rglob("*.png")},
                         {"bad.png", "bad-diff.png", "good.png"})

    def test_baseline(self):
        for name in "same", "better", "worse":
            self.pair(name, 1, 5)
        self.run_tool(*BATCH, "--report", "old.json", code=1)
        self.pair("better", 2, 5)
        self.pair("new", 1, 5)
        self.run_tool(*BATCH, "--baseline", "old.json")
        self.pair("worse", 0, 5)
        changes = self.field("change", *BATCH, "--baseline", "old.json", code=1)
        self.assertEqual(changes, {name: name for name in ("same", "better", "worse", "new")})
        for encoding in "utf-16", "utf-8-sig":  # as PowerShell and Notepad save it
            self.put("saved.json", self.get("old.json").decode().replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.field("change", *BATCH, "--baseline", "saved.json", code=1), changes)
        self.put("twice.json", self.get("old.json") * 2)
        self.refused("twice.json: it is not whole JSON", *BATCH, "--baseline", "twice.json")
        self.put("old.json", self.get("old.json")[:-9])
        self.refused("old.json: it is not whole JSON", *BATCH, "--baseline", "old.json")

    def test_a_frame_that_is_gone_since_the_baseline_fails(self):
        for name in "kept", "sub/lost", "retired":
            self.pair(name, 1, 1)
        self.run_tool(*BATCH, "--report", "old.json")
        for name in "in/sub/lost.png", "in/retired.png", "ref/retired.png":
            (self.folder / name).unlink()
        since = [*BATCH, "--baseline", "old.json"]
        self.assertEqual(self.field("change", *since, code=2), {"kept": "same", "sub/lost": "worse"})
        self.assertIn("in/sub/lost.png: cannot read: the baseline has", self.field("error", *since, code=2)["sub/lost"])
        self.assertEqual(self.field("change", *since, "--filter", "kept"), {"kept": "same"})
        self.assertEqual(self.field("change", "in/kept.png", *since[1:]), {"kept": "same"})

    def test_a_dump_beside_its_picture_suggests_comparing(self):
        done = self.run_tool(ROOT / "dumps/demo.ppdmp", ROOT / "expected/demo.png", "-o", "out", code=2)
        self.assertIn(b"put --compare before a picture", done.stderr)

    def test_reports_are_valid_and_equal_for_any_name_and_jobs(self):
        for level, name in enumerate(["plain", "<b>&\"'", "line\nbreak\x1b", "ゲーム", "stray\udcff"]):
            self.pair(name, 0, level)
        self.put("in/missing.png", grey(1))
        self.put("in/cut.png", grey(1)[:40])
        outputs = []
        for jobs in 1, 5:
            done = self.run_tool(*BATCH, "-j", jobs, "--junit", "r.xml", "--html", "r.html", code=2)
            outputs.append([each.decode() for each in (done.stdout, done.stderr, self.get("r.xml"), self.get("r.html"))])
        self.assertEqual(outputs[0], outputs[1])
        self.assertNotIn("\x1b", outputs[0][1])
        report = json.loads(outputs[0][0])
        jsonschema.validate(report, json.loads((ROOT / "docs/report.schema.json").read_text()))
        self.assertLessEqual({"<b>&\"'", "ゲーム", "stray\\xff"}, {result["name"] for result in report["results"]})
        suite = xml.etree.ElementTree.fromstring(self.get("r.xml"))[0]
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")], ["7", "5", "1"])
        self.assertEqual(len(suite.findall("*/failure")), 5)
