#include "replay/psp/vram_textures.h"

#include "replay/psp/bitmap.h"

#include <stdlib.h>

enum {
    FIRST_VERSION_WITH_UNCHANGED = 6, /* version 5 has the flag, but sets it wrongly */
};

VramTexture vram_texture(const Ppdmp *dump, const Record *record)
{
    const uint32_t address = record_word(record, 0);
    const uint32_t flags = record_word(record, 2);
    const uint32_t size = (uint32_t)record->payload.size - VRAM_TEXTURE_HEADER_BYTES;
    const uint32_t start = address & VRAM_OFFSET_MASK;
    return (VramTexture){
        .address = address,
        .buffer_width = record_word(record, 1),
        .is_target = (flags & RECORDED_TARGET) != 0,
        .is_unchanged = (flags & RECORDED_UNCHANGED) != 0 && dump->version >= FIRST_VERSION_WITH_UNCHANGED,
        .bytes = {record->payload.data + VRAM_TEXTURE_HEADER_BYTES, size},
        .range = {start, min_u32(start + size, VRAM_BYTES)},
    };
}

bool copy_plan_copies(const CopyPlan *plan, uint32_t index, const VramTexture *texture)
{
    return !texture->is_unchanged && (!texture->is_target || bitmap_test(plan->needed, index)) &&
           is_in_vram(texture->address) && texture->bytes.size <= bytes_left_in_views(texture->address);
}

/* `sources` holds, for each block, one more than the target record that brought it last, or 0 if the
 * last was no target. */
static void follow_sources(CopyPlan *plan, uint32_t *sources, uint32_t index, const VramTexture *texture)
{
    for (uint32_t block = first_block(texture->range); block < end_block(texture->range); block++) {
        if (!texture->is_unchanged) {
            sources[block] = texture->is_target ? index + 1 : 0;
        } else if (sources[block] != 0) {
            bitmap_set(plan->needed, sources[block] - 1, sources[block]);
            plan->end_of_copies = max_u32(plan->end_of_copies, sources[block]);
            sources[block] = 0;
        }
    }
}

bool copy_plan_make(CopyPlan *plan, const Ppdmp *dump, Pace *pace)
{
    *plan = (CopyPlan){.needed = calloc(dump->record_count / WORD_BITS + 1, sizeof(uint64_t))};
    uint32_t *sources = nullptr; /* until the first target */
    bool going = plan->needed != nullptr;
    for (uint32_t index = 0; going && index < dump->record_count; index++) {
        const Record record = ppdmp_record(dump, index);
        if (record.type != RECORD_VRAM_TEXTURE) {
            continue;
        }
        const VramTexture texture = vram_texture(dump, &record);
        if (copy_plan_copies(plan, index, &texture)) {
            plan->end_of_copies = index + 1;
        }
        if (sources == nullptr && texture.is_target && dump->version >= FIRST_VERSION_WITH_UNCHANGED) {
            sources = calloc(VRAM_BLOCKS, sizeof *sources);
            going = sources != nullptr;
        }
        if (sources != nullptr && is_in_vram(texture.address)) {
            follow_sources(plan, sources, index, &texture);
        }
        going = going && pace_step(pace, 1 + texture.bytes.size / BYTES_PER_STEP);
    }
    free(sources);
    if (!going) {
        copy_plan_free(plan);
    }
    return going;
}

void copy_plan_free(CopyPlan *plan)
{
    free(plan->needed);
    *plan = (CopyPlan){};
}
