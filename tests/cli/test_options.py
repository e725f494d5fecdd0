import re

from harness import ROOT, Case, grey


class Options(Case):
    def test_help_manual_and_completions_list_the_same_options(self):
        in_help = set(re.findall(r"^  (?:-\w,|   ) --([\w-]+)", self.run_tool("--help").stdout.decode(), re.M))
        self.assertIn("compare", in_help)
        patterns = {
            "man/gereplay.1": r"\\fB--([\w-]+)",
            "completions/gereplay.bash": r"--(\w[\w-]*)",
            "completions/_gereplay": r"--(\w[\w-]*)",
            "completions/gereplay.fish": r" -l ([\w-]+)",
        }
        for name, pattern in patterns.items():
            text = (ROOT / name).read_text().replace("\\-", "-")
            self.assertEqual(set(re.findall(pattern, text)), in_help, name)

    def test_nothing_is_ignored(self):
        self.put("d/a.png", grey(1))
        for words, line in {
            "no input": "",
            "unknown option --bogus": "d/a.png --bogus",
            "--compare needs a value": "d/a.png --compare",
            "--alpha takes no value": "d/a.png --alpha=1",
            "given twice": "d/a.png -o b.png -o c.png",
            "--max-mse takes": "d/a.png --compare d/a.png --max-mse nan",
            "--jobs takes": "d -j 0",
            "--graphics takes software": "d/a.png --graphics=vulkan",
            "--display takes": "d/a.png -o b.png --display 0x04000000,512,9",
            "--tolerant needs": "d/a.png -o b.png --tolerant",
            "--diff needs --compare": "d/a.png --diff b.png",
            "--update is for a batch": "d/a.png --compare d/a.png --update",
            "--vram-save is for one input": "d --vram-save v.bin",
            "--html needs a comparison": "d -o out --html r.html",
            "--stop-after needs a dump": "d/a.png -o b.png --stop-after 1",
            "cannot be used together": "d/a.png --stop-after 1 --frame 1",
            "standard output": "d/a.png --compare d/a.png -o -",
            "standard input": "- --compare -",
        }.items():
            with self.subTest(line):
                self.refused(words, *line.split())

    def test_two_dashes_end_the_options(self):
        self.put("-a.png", grey(1))
        self.assertEqual(self.field("status", "--compare=./-a.png", "--", "-a.png"), {"-a": "exact"})

    def test_headless_names(self):
        self.put("a.png", grey(1))
        self.put("b.png", grey(3))
        done = self.run_tool("--graphics=software", "--timeout-wall=5", "--screenshot=b.png", "a.png",
                             "--screenshot-save=c.png", "--screenshot-diff=d.png", code=1)
        self.assertEqual(done.stdout, b"Screenshot MSE: 4.000000\n")
        self.run_tool("c.png", "--compare", "a.png")
        self.refused("Unable to read screenshot", "--screenshot=none.png", "a.png")
