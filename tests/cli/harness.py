"""What the tests of the command share: a scratch folder, the bundled dumps and a PNG writer."""

import json
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GEREPLAY = os.path.abspath(os.environ["GEREPLAY"])


def dump(name):
    return ROOT / "dumps/synthetic" / f"{name}.ppdmp"


def reference(name):
    return ROOT / "expected/synthetic" / f"{name}.png"


def png(width, height, samples, colour_type=2, bits=8, extra=()):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    step = len(samples) // height
    rows = b"".join(b"\0" + bytes(samples[y * step:(y + 1) * step]) for y in range(height))
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, bits, colour_type, 0, 0, 0)), *extra,
              (b"IDAT", zlib.compress(rows)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks)


def grey(level, width=16, height=16):
    return png(width, height, [level] * (width * height * 3))


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def put(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.read_bytes() if isinstance(contents, Path) else contents)
        return path

    def get(self, name):
        return (self.folder / name).read_bytes()

    def snapshot(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def run_tool(self, *arguments, code=0, **settings):
        settings.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([GEREPLAY, *map(str, arguments)], cwd=self.folder, stderr=subprocess.PIPE,
                              timeout=120, check=False, **settings)
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def results(self, *arguments, code=0, **settings):
        return json.loads(self.run_tool(*arguments, code=code, **settings).stdout)["results"]

    def field(self, key, *arguments, code=0):
        return {result["name"]: result.get(key) for result in self.results(*arguments, code=code)}

    def refused(self, words, *arguments, **settings):
        """The run gives exit 2, says these words and changes nothing."""
        before = self.snapshot()
        done = self.run_tool(*arguments, code=2, **settings)
        self.assertIn(words, done.stderr.decode())
        self.assertFalse(done.stdout)
        self.assertEqual(self.snapshot(), before)
