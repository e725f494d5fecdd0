"""file_seeds.py FOLDER: makes a folder of seeds for each target, and fills those of the parsers."""

import itertools
import json
import lzma
import sys
import zipfile
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from support import made_files as made


def smallest(pattern):
    return sorted((path.read_bytes() for path in made.ROOT.glob(pattern)), key=len)[:3]


def containers():
    records = [*made.canvas(), made.vertices((0, 0), (8, 8)), made.draw(made.SPRITES, 2),
               (made.FILL, made.words(made.VRAM, 1, 64)), (made.VRAM_TEXTURE, made.words(made.VRAM, 8, 0, 0, 7))]
    psp = [made.ppdmp(records, version) for version in range(2, 7)]
    ps1 = made.psxgpu((6, made.words(2)), (0x10, b"SLUS"), (0, made.words(0x68FFFFFF, 0)), (2, b""))
    dumps = [*psp, ps1, made.zstd(ps1), lzma.compress(ps1, check=lzma.CHECK_NONE, preset=0)]
    yield from dumps
    yield from smallest("dumps/synthetic/*.ppdmp")
    for method, dump in itertools.product((zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), dumps[4:]):
        yield made.zipped({"in/a.ppdmp": psp[0], "in/._b": b"fork", "b.psxgpu.zst": dump, "c.txt": b"text"}, method)


def pictures():
    yield from smallest("expected/synthetic/*.png")
    forms = [(0, 1), (0, 4), (0, 16), (2, 8), (2, 16), (3, 2), (3, 8), (4, 8), (6, 8), (6, 16)]
    for (colour_type, bits), interlace in itertools.product(forms, (0, 1)):
        extra = [(b"PLTE", bytes(range(12))), (b"tRNS", b"\0\1")] if colour_type == 3 else []
        yield made.png_of_stream(5, 3, zlib.compress(bytes(160), 0), colour_type, bits, extra, interlace)
    yield made.bmp(3, 2, 24, bytes(range(24)))
    yield made.bmp(3, -2, 32, bytes(range(24)), made.words(0xFF0000, 0xFF00, 0xFF, 0xFF000000))
    yield made.words(3, 2) + bytes(range(12))


def texts():
    probes = '# note\r\ndraw,offset,bytes,mask,value,label\r\n2,0x1f0,4,ffffff,11,"a ""b"", c"\r\n1,0,2,ff,0,\r\n'
    for separator, encoding in itertools.product(",;\t ", ("utf-8", "utf-8-sig", "utf-16")):
        yield probes.replace(",", separator).encode(encoding)
    result = {"name": "demo", "status": "fail", "mse": 0.5, "differing_pixels": 3,
              "depth": {"differing_pixels": 1}, "probes": {"total": 1, "failures": [{"draw": 1}]}}
    report = json.dumps({"schema": 1, "results": [result, {"name": "b", "status": "error"}]})
    yield from (report.encode(encoding) for encoding in ("utf-8", "utf-16"))
    yield from b"1,3-5,4- FGE=0@1-1 0x1f=0x800 XSCALE=1.5@1 0x04088000,512,8888 1,2,3,4 avx2 0.5".split()


def main():
    seeds = {"containers": containers(), "pictures": pictures(), "texts": texts(),
             "psp_dump": [], "psp_list": [], "ps1": []}
    for target, files in seeds.items():
        folder = Path(sys.argv[1]) / target
        folder.mkdir(parents=True)
        for number, contents in enumerate(files):
            (folder / str(number)).write_bytes(contents)


main()
