/* The warnings that depend on a primitive's pixels or texels. Each has a cheap test, once for a
 * primitive or a batch, that ordinary frames do not get past. docs/hardware/README.md lists them. */
#include "ge/pixel/sampler.h"
#include "ge/pixel/texels.h"

#include <math.h>

enum {
    POSITION_OVERFLOW_LOG2 = 31 - 4,
};

static double coordinate_at(const Primitive *primitive, uint32_t coordinate, int32_t x, int32_t y)
{
    const CoordinatePlane *const plane = &primitive->coordinates[coordinate];
    return ldexp((double)plane_at(&plane->plane, x, y), plane->exponent);
}

static void doubt_coordinates_at(Ge *ge, int32_t x, int32_t y)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    const Texture *const texture = &ge->state.texture;
    const bool may_be_bilinear = texture->minify_bilinear || texture->magnify_bilinear;
    const double q = coordinate_at(primitive, COORDINATE_Q, x, y);
    ge_warn_if(ge, q <= 0 && may_be_bilinear, WARNING_BILINEAR_Q);

    const uint32_t sizes_log2[2] = {texture->levels[0].width_log2, texture->levels[0].height_log2};
    for (uint32_t axis = 0; q > 0 && axis < 2; axis++) {
        const int32_t limit_log2 =
            POSITION_OVERFLOW_LOG2 - (ge->state.mode.through ? 0 : (int32_t)sizes_log2[axis]);
        ge_warn_if(ge,
                   (may_be_bilinear || texture->clamps[axis]) &&
                       fabs(coordinate_at(primitive, axis, x, y)) >= ldexp(q, limit_log2),
                   WARNING_COORDINATE_OVERFLOW);
    }
}

/* Planes are linear, so whatever they do in a span, they do at one of its ends. */
static void for_each_span_end(Ge *ge, void (*doubt)(Ge *ge, int32_t x, int32_t y))
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    for (int32_t y = primitive->bounds.top; y <= primitive->bounds.bottom; y++) {
        const Span span = cut_span(whole_span(primitive, y), primitive->bounds);
        if (span.first < span.end) {
            doubt(ge, span.first, y);
            doubt(ge, span.end - 1, y);
        }
        if (has_extra_pixels(primitive) && primitive->extra_columns[y] != NO_EXTRA_PIXEL) {
            doubt(ge, primitive->extra_columns[y], y);
        }
    }
}

void doubt_coordinates(Ge *ge)
{
    for_each_span_end(ge, doubt_coordinates_at);
}

static void doubt_depth_at(Ge *ge, int32_t x, int32_t y)
{
    ge_warn_if(ge, plane_at(&ge->pixel_unit->primitive.depth, x, y) > UINT16_MAX, WARNING_DEPTH_OVERFLOW);
}

void doubt_depth(Ge *ge)
{
    for_each_span_end(ge, doubt_depth_at);
}

void doubt_shared_memory(Ge *ge)
{
    const Primitive *const primitive = &ge->pixel_unit->primitive;
    const Target *const target = &ge->state.target;
    const PixelRectangle area = primitive->bounds;
    const bool runs_past_stride =
        area.bottom > area.top && area.right - area.left >= (int32_t)target->colour.stride;
    ge_warn_if(ge, primitive->order_is_unmeasured && runs_past_stride, WARNING_PIXEL_ORDER);
    if (!ge_has_warned(ge, WARNING_BUFFER_OVERLAP)) {
        ge_warn_if(ge, buffers_wrap(target, area) || buffers_overlap(target, area), WARNING_BUFFER_OVERLAP);
    }
}

void doubt_level(Ge *ge, uint32_t level)
{
    const Texture *const texture = &ge->state.texture;
    const uint32_t width = read_field(ge->registers, later_field(FIELD_LEVEL0_BUFFER_WIDTH, level));
    ge_warn_if(ge, texture->levels[level].memory == nullptr && texture->format != TEXEL_INVALID,
               WARNING_TEXTURE_ADDRESS);
    ge_warn_if(ge, is_compressed(texture->format) && (width == 0 || width % 4 != 0), WARNING_DXT_WIDTH);
    ge_warn_if(ge, texture->palette_per_level && level > 0 && texture->palette_base != 0,
               WARNING_PALETTE_LEVEL);
}

/* The tap that has the most weight. A neighbour that only just counts is no cause for a warning. */
INLINE VecI32 nearest_offsets(const Taps *taps, uint32_t i)
{
    if (taps->count == 1) {
        return taps->offsets[0][i];
    }
    const Mask is_right = (VecI32)(taps->weights[0][i] > HALF_TEXEL);
    const Mask is_lower = (VecI32)(taps->weights[1][i] > HALF_TEXEL);
    return select_i32(is_lower, select_i32(is_right, taps->offsets[3][i], taps->offsets[2][i]),
                      select_i32(is_right, taps->offsets[1][i], taps->offsets[0][i]));
}

static void doubt_far_texels(Ge *ge, TextureLevel *level, VecI32 offsets, Mask lanes)
{
    const int32_t until_end = (int32_t)((level->in_vram ? VRAM_BYTES : RAM_BYTES) - level->start);
    ge_warn_if(ge, any_lane(lanes & (offsets >= until_end)), WARNING_TEXTURE_ADDRESS);
    if (level->in_vram) {
        const VecI32 blocks = (VecI32)((VecU32)vram_offsets(level, offsets) / MAP_BLOCK_BYTES);
        const Mask is_unwritten = (gather_words(ge->written.by_anyone, &blocks) & 0xFF) == 0;
        ge_warn_if(ge, any_lane(lanes & is_unwritten), WARNING_UNWRITTEN_TEXTURE);
    }
    if (ge_has_warned(ge, WARNING_UNWRITTEN_TEXTURE)) {
        level->first_doubtful = (uint32_t)until_end;
    }
}

/* The lanes whose VRAM offsets lie under the primitive's bounds, in the colour buffer or as its depth. */
static Mask lanes_drawn_over(const Ge *ge, const TextureLevel *level, VecI32 stored)
{
    const Target *const target = &ge->state.target;
    const PixelRectangle area = ge->pixel_unit->primitive.bounds;
    const bool reads_depth = target->writes_depth && is_scrambled_view(level->address);
    const Buffer buffer = reads_depth ? target->depth : target->colour;
    const uint32_t first =
        group_offset(target, buffer, area.left, area.top) + (uint32_t)(area.left & 3) * buffer.pixel_bytes;
    const VecI32 into = (VecI32)(((VecU32)stored - first) & VRAM_OFFSET_MASK);
    const int32_t pitch = (int32_t)max_u32(buffer.stride * buffer.pixel_bytes, 1);
    const VecI32 row = min_lanes(truncate_to_int((to_float(into) + 0.5F) * (1.0F / (float)pitch)),
                                 splat_i32(area.bottom - area.top));
    return into - multiply_add_pairs(row, splat_i32(pitch)) <
           (area.right + 1 - area.left) * (int32_t)buffer.pixel_bytes;
}

static Mask lanes_sampling_own_work(const Ge *ge, const TextureLevel *level, VecI32 offsets)
{
    const VecI32 stored = vram_offsets(level, offsets);
    if (level->is_snapshot) {
        const uint32_t texel_mask = UINT32_MAX >> (32 - max_u32(ge->state.texture.texel_bits, 8));
        const Mask is_stale =
            ((gather_words(level->memory, &stored) ^ gather_words(ge->memory.vram, &stored)) &
             (int32_t)texel_mask) != 0;
        if (any_lane(is_stale)) {
            return is_stale;
        }
    }
    /* A scrambled view shows depth in the order in which it is addressed. */
    const VecI32 addressed = offsets + (int32_t)level->start;
    return lanes_drawn_over(
        ge, level, is_scrambled_view(level->address) && ge->state.target.writes_depth ? addressed : stored);
}

void doubt_taps(Ge *ge, const Taps *taps)
{
    const PixelUnit *const unit = ge->pixel_unit;
    TextureLevel *const level = &ge->state.texture.levels[taps->level];
    const bool may_sample_own_work = level->in_vram && (unit->samples_ahead || level->is_snapshot) &&
                                     !ge_has_warned(ge, WARNING_SELF_TEXTURE);
    if (!may_sample_own_work && level->first_doubtful >= level->reach) {
        return;
    }
    FOR_EACH_VECTOR (i, taps->vectors) {
        const VecI32 offsets = nearest_offsets(taps, i);
        const Mask live = unit->batch.live[taps->batch_vector[i]];
        const Mask is_far = live & (Mask)((VecU32)offsets >= level->first_doubtful);
        if (any_lane(is_far)) {
            doubt_far_texels(ge, level, offsets, is_far);
        }
        if (may_sample_own_work) {
            ge_warn_if(ge, any_lane(live & lanes_sampling_own_work(ge, level, offsets)),
                       WARNING_SELF_TEXTURE);
        }
    }
}
