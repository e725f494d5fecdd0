/* A primitive never sees its own writes, so one that could is sampled whole before any of it is drawn.
 * docs/hardware/memory.md, section 6. */
#include "ge/pixel/unit.h"

/* `texels_ahead` is a picture of the primitive's bounds. Idle groups may point anywhere in it. */
INLINE PerGroup ahead_offsets(PixelRectangle bounds, const PerGroup *positions)
{
    const int32_t left = bounds.left & ~3;
    const int32_t width = (bounds.right | 3) + 1 - left;
    PerGroup offsets;
    for (size_t group = 0; group < GROUPS; group++) {
        const int32_t position = positions->of[group];
        const int32_t pixel = ((position >> 16) - bounds.top) * width + (position & LOW_HALF) - left;
        offsets.of[group] =
            clamp_i32(pixel, 0, width * (bounds.bottom + 1 - bounds.top)) * (int32_t)sizeof(uint32_t);
    }
    return offsets;
}

void sample_ahead(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    FragmentBatch *const batch = &unit->batch;
    unit->is_sampling_ahead = true;
    sample_batch(ge);
    unit->is_sampling_ahead = false;
    for (uint32_t lane = 0; lane < batch->lanes; lane += LANES) {
        const uint32_t i = lane / LANES;
        const PerGroup offsets = ahead_offsets(unit->primitive.bounds, &batch->group_positions[i]);
        const VecI32 texels = join_channels(batch->colours[i]);
        for (uint32_t first = 0; first < LANES && lane + first < batch->lanes; first += GROUP_LANES) {
            merge_group(ge->texels_ahead + offsets.of[first / GROUP_LANES], (const int32_t *)&texels + first,
                        (const int32_t *)&batch->live[i] + first);
        }
    }
}

void recall_texels(Ge *ge)
{
    PixelUnit *const unit = ge->pixel_unit;
    FragmentBatch *const batch = &unit->batch;
    FOR_EACH_VECTOR (i, batch->vectors) {
        const PerGroup offsets = ahead_offsets(unit->primitive.bounds, &batch->group_positions[i]);
        batch->colours[i] =
            split_channels(load_groups_32(ge->texels_ahead, &offsets, batch->colour_is_contiguous));
    }
}
