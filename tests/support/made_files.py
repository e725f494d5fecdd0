"""Makes dumps, zips and pictures byte by byte, for inputs that no recorder would write."""

import io
import re
import struct
import zipfile
import zlib
from pathlib import Path
from typing import Iterable, Sequence, Union

ROOT = Path(__file__).resolve().parents[2]
NUMBER_OF = {name: int(number, 16) for number, name in
             re.findall(r"^COMMAND\((0x\w+), (\w+)", (ROOT / "src/ge/commands.def").read_text(), re.MULTILINE)}

(STATE, COMMANDS, VERTICES, INDICES, PALETTE, TRANSFER_SOURCE, FILL, COPY_TARGET, COPY_DATA, DISPLAY,
 PALETTE_ADDRESS, TRANSLATION) = range(12)
TEXTURE, VRAM_TEXTURE = 0x10, 0x18
POINTS, LINES, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN, SPRITES = range(7)
VRAM = 0x04000000
THROUGH_VERTEX = 1 << 23 | 3 << 7 | 7 << 2  # an 8888 colour, and a position of floats
ZSTD_BLOCK = 128 << 10

Record = tuple[int, bytes]


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def ge(**values: int) -> bytes:
    """Command words by mnemonic, in the order given."""
    return words(*(NUMBER_OF[name] << 24 | value & 0xFFFFFF for name, value in values.items()))


def vertices(*points: tuple[float, float], colour: int = 0xFFFFFFFF) -> Record:
    return VERTICES, b"".join(struct.pack("<I3f", colour, x, y, 0) for x, y in points)


def draw(primitive: int, count: int) -> Record:
    return COMMANDS, ge(PRIM=primitive << 16 | count)


def canvas(width: int = 480, height: int = 272, stride: int = 512) -> list[Record]:
    """Draws in through mode into the displayed 8888 buffer at the start of VRAM."""
    corner = (height - 1) << 10 | (width - 1)
    return [(COMMANDS, ge(FBP=0, FBW=stride, PSM=3, SCISSOR2=corner, REGION2=corner, VTYPE=THROUGH_VERTEX)),
            (DISPLAY, words(VRAM, stride, 3))]


def zstd(*parts: Union[bytes, int]) -> bytes:
    """A frame that states no size, of uncompressed blocks. A number stands for that many zeros."""
    blocks = []
    for part in parts:
        if isinstance(part, int):
            blocks += [(min(ZSTD_BLOCK, part - at) << 3 | 2, b"\0") for at in range(0, part, ZSTD_BLOCK)]
        else:
            pieces = [part[at:at + ZSTD_BLOCK] for at in range(0, len(part), ZSTD_BLOCK)]
            blocks += [(len(piece) << 3, piece) for piece in pieces]
    return b"\x28\xB5\x2F\xFD\x00\x38" + b"".join(
        header.to_bytes(3, "little") + body for header, body in [*blocks, (1, b"")])


def snappy(data: bytes) -> bytes:
    """One literal."""
    size = bytes(len(data) >> shift & 0x7F | (0x80 if shift < 28 else 0) for shift in range(0, 35, 7))
    return size + (b"\xFC" + words(len(data) - 1) + data if data else b"")


def container(record_count: int, data_size: int, table: bytes, data: bytes, version: int = 6) -> bytes:
    """A .ppdmp around two blocks that are already packed."""
    disc_id = b"TEST00001\0\0\0" if version >= 4 else b""
    return (b"PPSSPPGE" + words(version) + disc_id + words(record_count, data_size) +
            words(len(table)) + table + words(len(data)) + data)


def ppdmp(records: Iterable[Record], version: int = 6) -> bytes:
    """Equal payloads are stored once."""
    offsets: dict[bytes, int] = {}
    table, data = bytearray(), bytearray()
    for kind, payload in records:
        if payload not in offsets:
            offsets[payload] = len(data)
            data += payload + bytes(-len(payload) % 4)
        table += struct.pack("<BII", kind, len(payload), offsets[payload])
    packed_table, packed_data = (zstd(block) if version >= 5 else snappy(block)
                                 for block in (bytes(table), bytes(data)))
    return container(len(table) // 9, len(data), packed_table, packed_data, version)


def psxgpu(*packets: Record) -> bytes:
    return b"PSXGPUDUMPv1r1\0\0" + b"".join(words(kind << 24 | len(body) // 4) + body for kind, body in packets)


def zipped(members: dict[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, contents in members.items():
            archive.writestr(zipfile.ZipInfo(name), contents, method)
    return file.getvalue()


def png_of_stream(width: int, height: int, stream: bytes, colour_type: int = 2, bits: int = 8,
                  extra: Sequence[tuple[bytes, bytes]] = (), interlace: int = 0) -> bytes:
    """`stream` is the rows with their filter bytes, already deflated."""
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, bits, colour_type, 0, 0, interlace)), *extra,
              (b"IDAT", stream), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks)


def bmp(width: int, height: int, bits: int, pixels: bytes, masks: bytes = b"") -> bytes:
    info = struct.pack("<IiiHHI20x", 40 + len(masks), width, height, 1, bits, 3 if masks else 0) + masks
    return b"BM" + words(14 + len(info) + len(pixels), 0, 14 + len(info)) + info + pixels
