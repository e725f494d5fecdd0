#include "ge/texture_snapshots.h"

#include "ge/context.h"

enum {
    CACHE_BYTES = 8192,

    /* A later draw may sample a held level at a greater width: up to this far past its last row. */
    WIDEST_OVERHANG = 16384,
};

static uint32_t row_bytes(const Texture *texture, const TextureLevel *level)
{
    return (texture->texel_bits << level->width_log2) / 8;
}

static bool fits_in_cache(const Texture *texture)
{
    uint64_t total = 0;
    for (uint32_t number = 0; number <= texture->top_level; number++) {
        total += (uint64_t)row_bytes(texture, &texture->levels[number])
                 << texture->levels[number].height_log2;
    }
    return total <= CACHE_BYTES;
}

static bool buffer_overlaps_texture(const DrawState *state, Buffer buffer)
{
    const Target *const target = &state->target;
    const int64_t pitch = (int64_t)buffer.stride * buffer.pixel_bytes;
    const int64_t left = target->moved_left != 0 ? 0 : target->drawable.left;
    const int64_t start =
        buffer.offset + (target->drawable.top - target->moved_up) * pitch + left * buffer.pixel_bytes;
    const int64_t end = start + (target->drawable.bottom - target->drawable.top + 1) * pitch;

    for (uint32_t number = 0; number <= state->texture.top_level; number++) {
        const TextureLevel *const level = &state->texture.levels[number];
        const int64_t last_row = level->start + (int64_t)level->pitch * ((1 << level->height_log2) - 1);
        if (level->in_vram && level->start < end && last_row + row_bytes(&state->texture, level) > start) {
            return true;
        }
    }
    return false;
}

static bool is_self_texturing(const DrawState *state)
{
    return buffer_overlaps_texture(state, state->target.colour) ||
           (state->target.writes_depth && buffer_overlaps_texture(state, state->target.depth));
}

/* The part of a range before the end of VRAM, and the part that wraps to its start. */
static void split_range(VramRange range, VramRange parts[2])
{
    const uint32_t length = min_u32(range.length, VRAM_BYTES);
    parts[0] = (VramRange){range.start, min_u32(length, VRAM_BYTES - range.start)};
    parts[1] = (VramRange){0, length - parts[0].length};
}

static void copy_range(Ge *ge, uint8_t *snapshot, VramRange range)
{
    VramRange parts[2];
    split_range(range, parts);
    for (uint32_t part = 0; part < COUNT_OF(parts); part++) {
        memcpy(snapshot + parts[part].start, ge->memory.vram + parts[part].start, parts[part].length);
    }
    (void)ge_spend(ge, range.length / 16);
}

static bool is_held(const Snapshots *snapshots, const Texture *texture)
{
    if (snapshots->held_count <= texture->top_level) {
        return false;
    }
    for (uint32_t number = 0; number <= texture->top_level; number++) {
        const TextureLevel *const level = &texture->levels[number];
        const HeldLevel *const held = &snapshots->held[number];
        if (held->address != level->address || held->bytes != level->pitch << level->height_log2) {
            return false;
        }
    }
    return true;
}

static void hold(Ge *ge, const Texture *texture)
{
    ge->snapshots.held_count = texture->top_level + 1;
    for (uint32_t number = 0; number <= texture->top_level; number++) {
        const TextureLevel *const level = &texture->levels[number];
        const uint32_t bytes = level->pitch << level->height_log2;
        ge->snapshots.held[number] = (HeldLevel){level->address, bytes, level->scramble};
        if (level->in_vram) {
            const VramRange range = {level->start, max_u32(bytes, level->reach) + WIDEST_OVERHANG};
            copy_range(ge, ge->snapshot_memory, scrambled_range(range, level->scramble));
        }
    }
}

static void sample_held_copy(Ge *ge, Texture *texture)
{
    if (!is_held(&ge->snapshots, texture)) {
        hold(ge, texture);
    }
    for (uint32_t number = 0; number <= texture->top_level; number++) {
        if (texture->levels[number].in_vram) {
            texture->levels[number].memory = ge->snapshot_memory;
            texture->levels[number].is_snapshot = true;
            texture->levels[number].scramble = ge->snapshots.held[number].scramble;
        }
    }
}

void choose_texture_memory(Ge *ge)
{
    Texture *const texture = &ge->state.texture;
    const Target *const target = &ge->state.target;
    const bool by_rules = !ge->config.texture_cache_lines;
    texture->may_be_drawn_over = false;
    texture->read_once_per_draw = false;
    texture->is_unsettled = false;

    if (by_rules && is_self_texturing(&ge->state)) {
        if (fits_in_cache(texture)) {
            sample_held_copy(ge, texture);
            texture->is_unsettled = true;
            return;
        }
        ge->snapshots.held_count = 0;
    }
    for (uint32_t number = 0; number <= texture->top_level; number++) {
        TextureLevel *const level = &texture->levels[number];
        if (!level->in_vram) {
            continue;
        }
        level->memory = ge->memory.vram;
        level->is_snapshot = false;
        level->scramble = view_scramble(ge->memory.translation, level->address);

        /* A level that the draw cannot change needs no copy to stay as it was. */
        if (!area_can_write(target, target->drawable, level_range(level))) {
            continue;
        }
        texture->is_unsettled = true;
        if (by_rules && is_scrambled_view(level->address)) {
            uint8_t *const snapshot = ge->snapshot_memory + SNAPSHOT_BYTES;
            copy_range(ge, snapshot, level_range(level));
            level->memory = snapshot;
            level->is_snapshot = true;
            texture->read_once_per_draw = true;
        } else {
            texture->may_be_drawn_over = true;
        }
    }
}
