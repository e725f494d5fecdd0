import json

import jsonschema
from harness import ROOT, Case, dump, reference

SCHEMA = json.loads((ROOT / "docs/report.schema.json").read_text())
FOG = dump("fog")


class Dumps(Case):
    def test_the_frame_equals_its_reference(self):
        done = self.run_tool("-", "-o", "-", "--timings", input=FOG.read_bytes())
        self.run_tool("-", "--compare", reference("fog"), input=done.stdout)
        self.assertEqual(set(json.loads(done.stderr.splitlines()[-1])), {"load_ms", "replay_ms", "output_ms"})

    def test_depth(self):
        self.run_tool(FOG, "--depth-save", "z.png")
        self.run_tool(FOG, "--compare-depth", "z.png")
        depth = bytearray(self.run_tool(FOG, "--depth-save", "-").stdout)
        depth[8] ^= 1
        self.put("z.bin", depth)
        report = json.loads(self.run_tool(FOG, "--compare-depth", "z.bin", code=1).stdout)
        jsonschema.validate(report, SCHEMA)
        self.assertEqual(report["results"][0]["depth"]["differing_pixels"], 1)
        self.run_tool(FOG, "--compare-depth", "z.bin", "--tolerant")

    def test_probes_however_they_were_saved(self):
        byte = self.run_tool(FOG, "--stop-after", 1, "--vram-save", "-").stdout[0x10]
        clean = f"draw\toffset\tbytes\tmask\tvalue\tlabel\n1\t10\t1\tff\t{byte:x}\tright\n1\t10\t1\tf0\t1\twrong\n"
        quoted = "".join(",".join(f'"{cell}"' for cell in line.split("\t")) + "\n" for line in clean.splitlines())
        failure = {"draw": 1, "offset": 16, "actual": byte & 0xF0, "expected": 1, "label": "wrong"}
        for saved in (clean.encode(), clean.replace("\n", "\r\n").encode("utf-8-sig"), clean.encode("utf-16"),
                      ("Title\n\n" + clean.replace("\t", ";") + ";;;;;\n").encode(), quoted.encode(),
                      clean.replace("\n1\t", "\n# a comment\n1.0\t").encode()):
            self.put("p.tsv", saved)
            report = json.loads(self.run_tool(FOG, "--probes", "p.tsv", code=1).stdout)
            self.assertEqual(report["results"][0]["probes"], {"total": 2, "failures": [failure]})
        jsonschema.validate(report, SCHEMA)
        self.put("p.tsv", clean.replace("\n1", "\n#N/A", 1).encode())
        self.refused('p.tsv: line 2: the draw "#N/A"', FOG, "--probes", "p.tsv")
        self.put("p.tsv", clean.replace("f0", "1.00E+05").encode())
        self.refused('p.tsv: line 3: the mask "1.00E+05"', FOG, "--probes", "p.tsv")

    def test_a_reference_finds_its_dump(self):
        self.put("dumps/fog.ppdmp", FOG)
        self.put("dumps/skin.ppdmp", dump("skin"))
        self.put("expected/fog-psp.png", reference("fog"))
        self.assertEqual(self.field("input", "--compare", "expected/fog-psp.png"), {"fog": "dumps/fog.ppdmp"})
        self.put("psp.png", reference("fog"))
        self.put("one.ppdmp", FOG)
        self.run_tool("--compare", "psp.png")
        self.put("two.ppdmp", FOG)
        self.refused("./one.ppdmp, ./two.ppdmp", "--compare", "psp.png")

    def test_a_dump_cut_in_half_never_passes(self):
        self.put("in/half.ppdmp", FOG.read_bytes()[:FOG.stat().st_size // 2])
        self.run_tool("in", "--allow-missing", "--report", "old.json", code=2)
        self.assertEqual(self.field("status", "in", "--baseline", "old.json", code=2), {"half": "error"})
        self.refused("in/half.ppdmp: ", "in/half.ppdmp", "-o", "frame.png")

    def test_frames_do_not_replace_the_references_beside_the_dumps(self):
        self.put("in/fog.ppdmp", FOG)
        self.put("in/fog.png", reference("skin"))
        self.refused("an input or a reference", "in", "-o", "in")
