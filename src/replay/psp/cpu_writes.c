#include "replay/psp/cpu_writes.h"

enum {
    NO_WRITER,
    OTHER_WRITER,
    FIRST_RECORD_WRITER, /* plus the index of a VRAM texture record that was copied whole */

    SCRAMBLE_REACH_BYTES = 64 << 10, /* scrambling keeps each byte within its aligned run of this size */
};

typedef struct {
    CpuWrites *writes;
    Ge *ge;
    const VramTexture *texture;
    uint32_t address;
    uint32_t writer;
} TextureCopy;

static void note_write(CpuWrites *writes, uint32_t address, size_t length, uint32_t writer)
{
    const uint32_t start = address & VRAM_OFFSET_MASK;
    OffsetRange range = {start, start + (length < VRAM_BYTES ? (uint32_t)length : VRAM_BYTES)};
    if (is_scrambled_view(address)) {
        range = (OffsetRange){range.start & ~(SCRAMBLE_REACH_BYTES - 1U),
                              round_up(range.end, SCRAMBLE_REACH_BYTES)};
        writer = OTHER_WRITER;
    }
    for (uint32_t block = first_block(range); block < end_block(range); block++) {
        writes->last_writer[block % VRAM_BLOCKS] = writer;
    }
}

void cpu_fill(CpuWrites *writes, Ge *ge, uint32_t address, uint8_t value, uint32_t length)
{
    if (is_in_vram(address) && length > 0) {
        /* Any more would fill the same bytes again, or lie past the last view. */
        length = min_u32(length, is_scrambled_view(address) ? bytes_left_in_views(address) : VRAM_BYTES);
        ge_fill_vram(ge, address, value, length);
        note_write(writes, address, length, OTHER_WRITER);
    }
}

void cpu_copy(CpuWrites *writes, Ge *ge, uint32_t address, ByteSpan bytes)
{
    if (is_in_vram(address) && bytes.size > 0) {
        if (is_scrambled_view(address)) {
            bytes.size = min_u32((uint32_t)bytes.size, bytes_left_in_views(address));
        }
        ge_write_vram(ge, address, bytes);
        note_write(writes, address, bytes.size, OTHER_WRITER);
    }
}

static bool is_in_place(const CpuWrites *writes, Ge *ge, const Ppdmp *dump, const Record *record,
                        OffsetRange range)
{
    const uint32_t writer = writes->last_writer[first_block(range)];
    if (writer < FIRST_RECORD_WRITER) {
        return false;
    }
    const Record earlier = ppdmp_record(dump, writer - FIRST_RECORD_WRITER);
    if (earlier.offset != record->offset || earlier.payload.size != record->payload.size) {
        return false;
    }
    for (uint32_t block = first_block(range); block < end_block(range); block++) {
        if (writes->last_writer[block] != writer) {
            return false;
        }
    }
    return !ge_may_have_written(ge, range.start, range.end - range.start);
}

static void copy_gap(void *context, OffsetRange gap)
{
    const TextureCopy *const copy = context;
    const OffsetRange whole = copy->texture->range;
    const uint32_t skipped = gap.start - whole.start;
    const ByteSpan bytes = {copy->texture->bytes.data + skipped, gap.end - gap.start};
    ge_write_vram(copy->ge, copy->address + skipped, bytes);
    note_write(copy->writes, copy->address + skipped, bytes.size,
               bytes.size == whole.end - whole.start ? copy->writer : OTHER_WRITER);
}

void cpu_copy_texture(CpuWrites *writes, Ge *ge, DrawnAreas *areas, const Ppdmp *dump, uint32_t index)
{
    const Record record = ppdmp_record(dump, index);
    const VramTexture texture = vram_texture(dump, &record);
    if (is_in_place(writes, ge, dump, &record, texture.range)) {
        return;
    }
    /* A target is copied only when it is needed, and then as it was stored, whatever its view. */
    const uint32_t address = texture.is_target ? VRAM_ADDRESS + texture.range.start : texture.address;
    TextureCopy copy = {writes, ge, &texture, address, FIRST_RECORD_WRITER + index};
    drawn_areas_visit_gaps(areas, texture.range, copy_gap, &copy);
}

bool cpu_has_written(const CpuWrites *writes, OffsetRange range)
{
    for (uint32_t block = first_block(range); block < end_block(range); block++) {
        if (writes->last_writer[block % VRAM_BLOCKS] != NO_WRITER) {
            return true;
        }
    }
    return false;
}
