#include "ge/vertex/fetch.h"

#include "ge/arith/colour.h"
#include "ge/context.h"

enum {
    MAX_WEIGHTS = 8,
    BONE_ELEMENTS = 12,
    CHANNELS = 4,

    /* Within these powers of two, skinning stays among moderate numbers. */
    MODERATE_WEIGHT_LOG2 = 16,
    MODERATE_VECTOR_LOG2 = 26,
    MODERATE_BONE_LOG2 = 52,
};

/* One field of a vector of vertices. */
typedef struct {
    const VertexSource *source;
    const VecI32 *offsets;
    VertexField field;
    uint32_t count;
    bool is_signed;
} Elements;

/* Integers are fractions of 128 or of 32768. */
INLINE void read_elements(const Elements *elements, uint32_t frame, VecF32 *values)
{
    const VertexSource *const source = elements->source;
    const uint8_t *const first =
        source->base + (size_t)frame * source->format->frame_bytes + elements->field.offset;
    if (elements->field.size == SIZE_32_BIT) {
        for (size_t i = 0; i < elements->count; i++) {
            values[i] = (VecF32)gather_words(first + i * source->float_spacing, elements->offsets);
        }
        return;
    }
    const uint32_t bits = 8 * element_bytes(elements->field.size);
    const float unit = bits == 8 ? 1.0F / 128 : 1.0F / 32768;
    VecU32 word = {};
    for (uint32_t i = 0; i < elements->count; i++) {
        const uint32_t first_bit = i * bits % 32;
        if (first_bit == 0) {
            word = (VecU32)gather_words(first + i * bits / 8, elements->offsets);
        }
        const VecU32 at_top = word << (32 - bits - first_bit);
        values[i] =
            to_float(elements->is_signed ? (VecI32)at_top >> (32 - bits) : (VecI32)(at_top >> (32 - bits))) *
            unit;
    }
}

/* One step of a chain of two-input additions, each of which truncates. */
INLINE VecF32 add_weighted(NumberRange range, VecF32 sum, VecF32 value, VecF32 weight)
{
    return float24(sum_in(range, sum, product_in(range, value, weight, PRODUCT_WEIGHTED)));
}

/* Through mode takes everything from the first frame. */
static bool is_morphed(const VertexFormat *format)
{
    return format->frame_count > 1 && !format->through;
}

static void add_frame(const Ge *ge, uint32_t frame, const VecF32 *values, uint32_t count, VecF32 *sums)
{
    const VecF32 weight = splat_f32(read_float(ge->registers, later_field(FIELD_MORPH_WEIGHT0, frame)));
    for (uint32_t i = 0; i < count; i++) {
        sums[i] = add_weighted(ANY_NUMBERS, frame == 0 ? splat_f32(0.0F) : sums[i], values[i], weight);
    }
}

static void morph_elements(const Ge *ge, const Elements *elements, VecF32 *sums)
{
    for (uint32_t frame = 0; frame < elements->source->format->frame_count; frame++) {
        VecF32 values[MAX_WEIGHTS];
        read_elements(elements, frame, values);
        add_frame(ge, frame, values, elements->count, sums);
    }
}

INLINE void fetch_elements(const Ge *ge, Elements elements, VecF32 *values)
{
    if (is_morphed(elements.source->format)) {
        morph_elements(ge, &elements, values);
    } else {
        read_elements(&elements, 0, values);
    }
}

/* The weight scales the bone's matrix, not the result. */
INLINE void add_bone(NumberRange range, const uint32_t *bone, VecF32 weight, const Vector3 *vector,
                     bool is_point, Vector3 *sum)
{
    VecF32 scaled[BONE_ELEMENTS];
#pragma GCC unroll 12
    for (size_t element = 0; element < BONE_ELEMENTS; element++) {
        scaled[element] = product_in(range, weight, (VecF32)splat_u32(bone[element]), PRODUCT_WEIGHTED);
    }
#pragma GCC unroll 3
    for (size_t column = 0; is_point && column < AXES; column++) {
        sum->axis[column] =
            float24(sum_in(range, sum->axis[column], scaled[AXES * TRANSLATION_ROW + column]));
    }
#pragma GCC unroll 9
    for (size_t element = 0; element < (size_t)AXES * AXES; element++) {
        VecF32 *const column = &sum->axis[element % AXES];
        *column = add_weighted(range, *column, vector->axis[element / AXES], scaled[element]);
    }
}

INLINE Mask bone_is_immoderate(const uint32_t *bone)
{
    Mask lanes = splat_i32(0);
#pragma GCC unroll 3
    for (size_t first = 0; first < BONE_ELEMENTS; first += LANES) {
        lanes |= beyond_power((VecF32)load_vector(bone + first), MODERATE_BONE_LOG2) &
                 (lane_numbers() < (int32_t)(BONE_ELEMENTS - first));
    }
    return lanes;
}

/* Nothing is normalised. */
static void skin(const Ge *ge, const VertexSource *source, const VecI32 *offsets, bool is_point,
                 Vector3 *vector)
{
    const VertexFormat *const format = source->format;
    VecF32 weights[MAX_WEIGHTS];
    fetch_elements(ge, (Elements){source, offsets, format->weights, format->weight_count, false}, weights);

    Mask immoderate = splat_i32(0);
    for (uint32_t axis = 0; axis < AXES; axis++) {
        immoderate |= beyond_power(vector->axis[axis], MODERATE_VECTOR_LOG2);
    }
    Vector3 sum = splat_vector3(0, 0, 0);
    for (size_t number = 0; number < format->weight_count; number++) {
        const uint32_t *const bone = ge->matrices[MATRIX_BONES].elements + BONE_ELEMENTS * number;
        if (!any_lane(weights[number] != 0.0F)) {
            continue;
        }
        immoderate |= beyond_power(weights[number], MODERATE_WEIGHT_LOG2) | bone_is_immoderate(bone);
        if (any_lane(immoderate)) {
            add_bone(ANY_NUMBERS, bone, weights[number], vector, is_point, &sum);
        } else {
            add_bone(MODERATE_NUMBERS, bone, weights[number], vector, is_point, &sum);
        }
    }
    *vector = sum;
}

static bool is_skinned(const VertexFormat *format)
{
    return format->weights.size != SIZE_ABSENT && !format->through;
}

/* In through mode 16-bit numbers are whole, with an unsigned z, and 8-bit positions do not work at all. */
static void scale_through_position(ElementSize size, Vector3 *position)
{
    if (size == SIZE_8_BIT) {
        *position = splat_vector3(0, 0, 0);
    } else if (size == SIZE_16_BIT) {
        position->axis[AXIS_X] *= 32768.0F;
        position->axis[AXIS_Y] *= 32768.0F;
        position->axis[AXIS_Z] = to_float(truncate_to_int(position->axis[AXIS_Z] * 32768.0F) & UINT16_MAX);
    }
}

void fetch_positions(const Ge *ge, const VertexSource *source, const VecI32 *offsets, Vector3 *position)
{
    const VertexFormat *const format = source->format;
    fetch_elements(ge, (Elements){source, offsets, format->position, AXES, true}, position->axis);
    if (format->through) {
        scale_through_position(format->position.size, position);
    } else if (is_skinned(format)) {
        skin(ge, source, offsets, true, position);
    }
}

void fetch_normals(const Ge *ge, const VertexSource *source, const VecI32 *offsets, Vector3 *normal)
{
    fetch_elements(ge, (Elements){source, offsets, source->format->normal, AXES, true}, normal->axis);
    if (is_skinned(source->format)) {
        skin(ge, source, offsets, false, normal);
    }
}

/* An 8-bit UV stays a fraction in through mode, and so reaches only two texels. */
void fetch_uvs(const Ge *ge, const VertexSource *source, const VecI32 *offsets, VecF32 uv[2])
{
    const VertexFormat *const format = source->format;
    fetch_elements(ge, (Elements){source, offsets, format->uv, 2, false}, uv);
    if (format->through && format->uv.size == SIZE_16_BIT) {
        uv[0] *= 32768.0F;
        uv[1] *= 32768.0F;
    }
}

static VecI32 read_colours(const VertexSource *source, const VecI32 *offsets, uint32_t frame)
{
    const VertexFormat *const format = source->format;
    const uint8_t *const first = source->base + (size_t)frame * format->frame_bytes + format->colour.offset;
    return decode_colours(gather_words(first, offsets), format->colour_format);
}

/* Channels are morphed as the numbers 0 to 255. */
VecI32 fetch_colours(const Ge *ge, const VertexSource *source, const VecI32 *offsets)
{
    if (!is_morphed(source->format)) {
        return read_colours(source, offsets, 0);
    }
    VecF32 sums[CHANNELS] = {{0}};
    for (uint32_t frame = 0; frame < source->format->frame_count; frame++) {
        const VecI32 colour = read_colours(source, offsets, frame);
        VecF32 values[CHANNELS];
        for (uint32_t channel = 0; channel < CHANNELS; channel++) {
            values[channel] = to_float(colour >> 8 * channel & UINT8_MAX);
        }
        add_frame(ge, frame, values, CHANNELS, sums);
    }
    VecU32 colour = {};
    for (uint32_t channel = 0; channel < CHANNELS; channel++) {
        colour |= (VecU32)clamp_lanes(truncate_to_int(sums[channel]), 0, UINT8_MAX) << 8 * channel;
    }
    return (VecI32)colour;
}
