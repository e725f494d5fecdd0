#include "inspect/save_uploads.h"

void uploads_add(Uploads *uploads, VramRange range)
{
    const uint32_t end = range.start + range.length;
    bitmap_set(uploads->bytes, range.start, end);
    bitmap_set(uploads->blocks, range.start / UPLOAD_BLOCK_BYTES,
               round_up(end, UPLOAD_BLOCK_BYTES) / UPLOAD_BLOCK_BYTES);
}

static void write_blocks(Uploads *uploads, uint32_t first_block, uint32_t end_block, const uint8_t *vram,
                         SaveStream *stream)
{
    const uint32_t first = first_block * UPLOAD_BLOCK_BYTES;
    const uint32_t end = end_block * UPLOAD_BLOCK_BYTES;
    for (uint32_t at = bitmap_find(uploads->bytes, true, first, end); at < end;) {
        const uint32_t run_end = bitmap_find(uploads->bytes, false, at, end);
        const uint32_t address = VRAM_ADDRESS + at;
        stream_record(stream, RECORD_COPY_TARGET, &address, sizeof address);
        stream_record(stream, RECORD_COPY_DATA, vram + at, run_end - at);
        at = bitmap_find(uploads->bytes, true, run_end, end);
    }
    memset(uploads->bytes + first / WORD_BITS, 0, (end - first) / WORD_BITS * sizeof *uploads->bytes);
    for (uint32_t block = first_block; block < end_block; block++) {
        uploads->blocks[block / WORD_BITS] &= ~((uint64_t)1 << block % WORD_BITS);
    }
}

static void write_between(Uploads *uploads, uint32_t start, uint32_t end, const uint8_t *vram,
                          SaveStream *stream)
{
    const uint32_t end_block = round_up(end, UPLOAD_BLOCK_BYTES) / UPLOAD_BLOCK_BYTES;
    uint32_t block = bitmap_find(uploads->blocks, true, start / UPLOAD_BLOCK_BYTES, end_block);
    while (block < end_block) {
        const uint32_t run_end = bitmap_find(uploads->blocks, false, block, end_block);
        write_blocks(uploads, block, run_end, vram, stream);
        block = bitmap_find(uploads->blocks, true, run_end, end_block);
    }
}

void uploads_write(Uploads *uploads, VramRange range, const uint8_t *vram, SaveStream *stream)
{
    const uint32_t start = range.start & VRAM_OFFSET_MASK;
    const uint32_t end = start + min_u32(range.length, VRAM_BYTES);
    write_between(uploads, start, min_u32(end, VRAM_BYTES), vram, stream);
    if (end > VRAM_BYTES) {
        write_between(uploads, 0, end - VRAM_BYTES, vram, stream);
    }
}
