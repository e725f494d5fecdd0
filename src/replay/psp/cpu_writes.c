#include "replay/psp/cpu_writes.h"

/* What a block holds. */
enum {
    NEVER_WRITTEN,
    UNKNOWN_BYTES,
    PAYLOAD_BYTES, /* plus their offset in the dump's data block */
};

enum {
    SCRAMBLE_REACH_BYTES = 64 << 10, /* scrambling keeps each byte within its aligned run of this size */
};

typedef struct {
    CpuWrites *writes;
    Ge *ge;
    const uint8_t *data; /* the dump's data block */
    uint32_t source;     /* the offset in it of the texture's bytes */
    OffsetRange range;
    uint32_t view; /* the address at which the view starts */
} TextureCopy;

static void forget_contents(CpuWrites *writes, uint32_t address, size_t length)
{
    const uint32_t start = address & VRAM_OFFSET_MASK;
    OffsetRange range = {start, start + (length < VRAM_BYTES ? (uint32_t)length : VRAM_BYTES)};
    if (is_scrambled_view(address)) {
        range = (OffsetRange){range.start & ~(SCRAMBLE_REACH_BYTES - 1U),
                              round_up(range.end, SCRAMBLE_REACH_BYTES)};
    }
    for (uint32_t block = first_block(range); block < end_block(range); block++) {
        writes->contents[block % VRAM_BLOCKS] = UNKNOWN_BYTES;
    }
}

void cpu_fill(CpuWrites *writes, Ge *ge, uint32_t address, uint8_t value, uint32_t length)
{
    if (is_in_vram(address) && length > 0) {
        /* Any more would fill the same bytes again, or lie past the last view. */
        length = min_u32(length, is_scrambled_view(address) ? bytes_left_in_views(address) : VRAM_BYTES);
        if (length >= -address % VRAM_BYTES + VRAM_BYTES) {
            /* It covers a whole view, and so every byte, however they are scrambled. */
            address = VRAM_ADDRESS;
            length = VRAM_BYTES;
        }
        ge_fill_vram(ge, address, value, length);
        forget_contents(writes, address, length);
    }
}

void cpu_copy(CpuWrites *writes, Ge *ge, uint32_t address, ByteSpan bytes)
{
    if (is_in_vram(address) && bytes.size > 0) {
        if (is_scrambled_view(address)) {
            bytes.size = min_u32((uint32_t)bytes.size, bytes_left_in_views(address));
        }
        ge_write_vram(ge, address, bytes);
        forget_contents(writes, address, bytes.size);
    }
}

/* Where in the data block the byte for a VRAM offset is. */
static uint32_t source_of(const TextureCopy *copy, uint32_t offset)
{
    return copy->source + (offset - copy->range.start);
}

/* The part of a range that is made of whole blocks. */
static OffsetRange whole_blocks(OffsetRange range)
{
    const uint32_t start = min_u32(round_up(range.start, VRAM_BLOCK_BYTES), range.end);
    return (OffsetRange){start, max_u32(start, range.end / VRAM_BLOCK_BYTES * VRAM_BLOCK_BYTES)};
}

/* For a part of one block. Zeros that nothing has written do not count: the GE would warn of them. */
static bool edge_is_in_place(const TextureCopy *copy, uint32_t start, uint32_t end)
{
    return start == end ||
           (copy->writes->contents[start / VRAM_BLOCK_BYTES] != NEVER_WRITTEN &&
            memcmp(ge_memory(copy->ge)->vram + start, copy->data + source_of(copy, start), end - start) == 0);
}

static bool is_in_place(const TextureCopy *copy)
{
    const OffsetRange range = copy->range;
    const OffsetRange whole = whole_blocks(range);
    for (uint32_t at = whole.start; at < whole.end; at += VRAM_BLOCK_BYTES) {
        if (copy->writes->contents[at / VRAM_BLOCK_BYTES] != PAYLOAD_BYTES + source_of(copy, at)) {
            return false;
        }
    }
    return !ge_may_have_written(copy->ge, range.start, range.end - range.start) &&
           edge_is_in_place(copy, range.start, whole.start) && edge_is_in_place(copy, whole.end, range.end);
}

static void copy_gap(void *context, OffsetRange gap)
{
    const TextureCopy *const copy = context;
    cpu_copy(copy->writes, copy->ge, copy->view + gap.start,
             (ByteSpan){copy->data + source_of(copy, gap.start), gap.end - gap.start});
    if (!is_scrambled_view(copy->view)) {
        const OffsetRange whole = whole_blocks(gap);
        for (uint32_t at = whole.start; at < whole.end; at += VRAM_BLOCK_BYTES) {
            copy->writes->contents[at / VRAM_BLOCK_BYTES] = PAYLOAD_BYTES + source_of(copy, at);
        }
    }
}

void cpu_copy_texture(CpuWrites *writes, Ge *ge, DrawnAreas *areas, const Ppdmp *dump,
                      const VramTexture *texture)
{
    /* A target is copied only when it is needed, and then as it was stored, whatever its view. */
    const uint32_t view = texture->is_target ? VRAM_ADDRESS : texture->address - texture->range.start;
    TextureCopy copy = {writes,         ge,  dump->data, (uint32_t)(texture->bytes.data - dump->data),
                        texture->range, view};
    if (is_scrambled_view(view) || !is_in_place(&copy)) {
        drawn_areas_visit_gaps(areas, texture->range, copy_gap, &copy);
    }
}

bool cpu_has_written(const CpuWrites *writes, OffsetRange range)
{
    for (uint32_t block = first_block(range); block < end_block(range); block++) {
        if (writes->contents[block % VRAM_BLOCKS] != NEVER_WRITTEN) {
            return true;
        }
    }
    return false;
}
