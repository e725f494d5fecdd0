#include "ge/describe.h"

#include "base/hash.h"
#include "ge/context.h"
#include "ge/names.h"
#include "ge/texture_state.h"
#include "ge/vertex_format.h"

enum {
    COLOURS_OF_A_LIGHT = 3,
    RGB_MASK = 0xFFFFFF,
};

/* What the features are worked out from. */
typedef struct {
    const uint32_t *registers;
    const DrawState *state;
    VertexFormat format;
    Command command;
    PrimitiveType primitive;
} Draw;

/* ---- Vertices and primitives ---- */

static PrimitiveType primitive_of(const uint32_t *registers, uint32_t word)
{
    static const PrimitiveType of_patch[] = {PRIMITIVE_TRIANGLES, PRIMITIVE_LINES, PRIMITIVE_POINTS,
                                             PRIMITIVE_POINTS};
    if (word_command(word) == GE_VAP) {
        return (PrimitiveType)field_of(word, FIELD_IMMEDIATE_PRIMITIVE);
    }
    return word_command(word) == GE_PRIM ? (PrimitiveType)field_of(word, FIELD_PRIMITIVE)
                                         : of_patch[read_field(registers, FIELD_PATCH_PRIMITIVE)];
}

static FeatureSet shape_features(const Draw *draw)
{
    const DrawMode *const mode = &draw->state->mode;
    const bool points = draw->primitive == PRIMITIVE_POINTS;
    const bool lines = draw->primitive == PRIMITIVE_LINES || draw->primitive == PRIMITIVE_LINE_STRIP;
    const bool sprites = draw->primitive == PRIMITIVE_RECTANGLES;
    const bool triangles = !points && !lines && !sprites;
    const bool colours_vary = mode->lit || draw->format.colour.size != SIZE_ABSENT;
    return feature_if(mode->through, FEATURE_THROUGH) | feature_if(mode->clear, FEATURE_CLEAR) |
           feature_if(points, FEATURE_POINTS) | feature_if(lines, FEATURE_LINES) |
           feature_if(sprites, FEATURE_SPRITES) | feature_if(draw->command == GE_BEZIER, FEATURE_BEZIER) |
           feature_if(draw->command == GE_SPLINE, FEATURE_SPLINE) |
           feature_if(draw->format.index_size != SIZE_ABSENT, FEATURE_INDEXED) |
           feature_if(!mode->through && draw->format.frame_count > 1, FEATURE_MORPHING) |
           feature_if(!mode->through && draw->format.weights.size != SIZE_ABSENT, FEATURE_SKINNING) |
           feature_if(triangles && (mode->culls_clockwise || mode->culls_anticlockwise), FEATURE_CULLING) |
           feature_if((triangles || lines) && mode->smooth && colours_vary, FEATURE_GOURAUD) |
           feature_if(lines && mode->antialiased, FEATURE_ANTIALIASING);
}

/* ---- Lighting ---- */

/* A term is the product of a light's colour and the material's, so one channel must be set in both. */
static bool term_can_show(const Draw *draw, uint32_t light, Field of_light_0, Field of_material,
                          Field follows_vertex)
{
    const bool is_own = draw->format.colour.size != SIZE_ABSENT && read_flag(draw->registers, follows_vertex);
    const uint32_t material = is_own ? RGB_MASK : read_field(draw->registers, of_material);
    const uint32_t colour = read_field(draw->registers, later_field(of_light_0, COLOURS_OF_A_LIGHT * light));
    for (uint32_t channel = UINT8_MAX; channel <= RGB_MASK; channel <<= 8) {
        if ((material & channel) != 0 && (colour & channel) != 0) {
            return true;
        }
    }
    return false;
}

static FeatureSet light_features(const Draw *draw, uint32_t light)
{
    const uint32_t *const registers = draw->registers;
    if (!read_flag(registers, later_field(FIELD_LIGHT0_ON, light))) {
        return 0;
    }
    const uint32_t type = read_field(registers, later_field(FIELD_LIGHT0_TYPE, light));
    const uint32_t computation = read_field(registers, later_field(FIELD_LIGHT0_COMPUTATION, light));
    const bool ambient = term_can_show(draw, light, FIELD_LIGHT0_AMBIENT, FIELD_MATERIAL_AMBIENT,
                                       FIELD_VERTEX_COLOUR_IS_AMBIENT);
    const bool diffuse = term_can_show(draw, light, FIELD_LIGHT0_DIFFUSE, FIELD_MATERIAL_DIFFUSE,
                                       FIELD_VERTEX_COLOUR_IS_DIFFUSE);
    const bool specular = computation == COMPUTE_SPECULAR &&
                          term_can_show(draw, light, FIELD_LIGHT0_SPECULAR, FIELD_MATERIAL_SPECULAR,
                                        FIELD_VERTEX_COLOUR_IS_SPECULAR);
    const bool shines = ambient || diffuse || specular;
    return feature_if(shines && type == LIGHT_POINT, FEATURE_POINT_LIGHT) |
           feature_if(shines && type >= LIGHT_SPOT, FEATURE_SPOTLIGHT) |
           feature_if(diffuse && computation == COMPUTE_POWERED_DIFFUSE, FEATURE_POWERED_DIFFUSE) |
           feature_if(specular, FEATURE_SPECULAR) |
           feature_if(specular && read_flag(registers, FIELD_SEPARATE_SPECULAR), FEATURE_SECONDARY_COLOUR);
}

static FeatureSet lighting_features(const Draw *draw)
{
    FeatureSet features = feature_if(draw->state->mode.lit, FEATURE_LIGHTING);
    for (uint32_t light = 0; light < LIGHTS && draw->state->mode.lit; light++) {
        features |= light_features(draw, light);
    }
    return features;
}

/* ---- Texturing ---- */

static FeatureSet texel_features(const Texture *texture)
{
    static_assert(FEATURE_DXT5 - FEATURE_CLUT4 == TEXEL_DXT5 - TEXEL_CLUT4, "they are in the same order");
    const bool has_mipmaps = texture->top_level > 0;
    const FeatureSet format =
        is_paletted(texture->format) || is_compressed(texture->format)
            ? feature_if(true, (Feature)(FEATURE_CLUT4 + (texture->format - TEXEL_CLUT4)))
            : 0;
    /* At a constant level, the bias alone chooses between the two filters. */
    const bool is_constant = texture->level_mode == LEVEL_CONSTANT;
    const bool bilinear = (texture->minify_bilinear && !(is_constant && texture->level_bias <= 0)) ||
                          (texture->magnify_bilinear && !(is_constant && texture->level_bias > 0));
    return format | feature_if(texture->in_vram, FEATURE_VRAM_TEXTURE) |
           feature_if(texture->swizzled, FEATURE_SWIZZLED) | feature_if(bilinear, FEATURE_BILINEAR) |
           feature_if(has_mipmaps, FEATURE_MIPMAPS) |
           feature_if(has_mipmaps && texture->blends_levels, FEATURE_TRILINEAR);
}

static FeatureSet texture_features(const Draw *draw)
{
    const DrawState *const state = draw->state;
    if (!state->mode.textured) {
        return 0;
    }
    const uint32_t uv_mode =
        state->mode.through ? UV_SCALE_AND_OFFSET : read_field(draw->registers, FIELD_UV_MODE);
    const TextureFunction function = state->pixel.texture_function;
    return feature_if(true, FEATURE_TEXTURE) | texel_features(&state->texture) |
           feature_if(uv_mode == UV_TEXTURE_MATRIX, FEATURE_TEXTURE_MATRIX) |
           feature_if(uv_mode == UV_SHADE_MAPPING, FEATURE_SHADE_MAPPING) |
           feature_if(state->mode.projective, FEATURE_PROJECTIVE) |
           feature_if(function == FUNCTION_DECAL, FEATURE_TEXTURE_DECAL) |
           feature_if(function == FUNCTION_BLEND, FEATURE_TEXTURE_BLEND) |
           feature_if(function == FUNCTION_REPLACE, FEATURE_TEXTURE_REPLACE) |
           feature_if(function == FUNCTION_ADD, FEATURE_TEXTURE_ADD) |
           feature_if(state->pixel.doubles_colour, FEATURE_COLOUR_DOUBLING);
}

/* ---- Pixels ---- */

static bool stencil_can_act(const DrawState *state)
{
    const Stencil *const stencil = &state->pixel.stencil;
    const bool changes = stencil->on_pass != STENCIL_KEEP ||
                         (stencil->on_depth_fail != STENCIL_KEEP && state->target.tests_depth);
    const bool can_store =
        state->target.format != PIXEL_565 && state->pixel.protected_bits >> ALPHA_SHIFT != UINT8_MAX;
    return stencil->on && (stencil->test.comparison != COMPARE_ALWAYS || (changes && can_store));
}

static bool has_dither_matrix(const DrawState *state)
{
    uint32_t any = 0;
    for (size_t i = 0; i < COUNT_OF(state->dither_matrix); i++) {
        any |= state->dither_matrix[i];
    }
    return any != 0;
}

static FeatureSet pixel_features(const Draw *draw)
{
    const DrawState *const state = draw->state;
    const PixelState *const pixel = &state->pixel;
    const bool writes_colour = (pixel->protected_bits & RGB_MASK) != RGB_MASK;
    const bool masks = read_field(draw->registers, FIELD_PROTECTED_COLOUR_BITS) != 0 ||
                       (pixel->stencil.on && read_field(draw->registers, FIELD_PROTECTED_STENCIL_BITS) != 0);
    return feature_if(state->mode.fogged, FEATURE_FOG) |
           feature_if(pixel->tests_depth_range, FEATURE_DEPTH_RANGE) |
           feature_if(pixel->alpha_test.comparison != COMPARE_ALWAYS, FEATURE_ALPHA_TEST) |
           feature_if(pixel->colour_test.comparison != COMPARE_ALWAYS, FEATURE_COLOUR_TEST) |
           feature_if(stencil_can_act(state), FEATURE_STENCIL) |
           feature_if(pixel->depth_comparison != COMPARE_ALWAYS, FEATURE_DEPTH_TEST) |
           feature_if(writes_colour && pixel->blend.equation != EQUATION_NONE, FEATURE_BLENDING) |
           feature_if(writes_colour && state->mode.dithered && has_dither_matrix(state), FEATURE_DITHERING) |
           feature_if(writes_colour && pixel->logic_op != LOGIC_OP_COPY, FEATURE_LOGIC_OP) |
           feature_if(masks, FEATURE_WRITE_MASK) |
           feature_if(state->target.format != PIXEL_8888, FEATURE_NARROW_TARGET);
}

/* ---- Buffers ---- */

BufferDescription describe_colour_buffer(uint32_t offset, uint32_t stride, PixelFormat format, uint32_t width,
                                         uint32_t height)
{
    return (BufferDescription){
        .format = value_name(KIND_PIXEL_FORMAT, format),
        .format_code = format,
        .address = VRAM_ADDRESS + offset,
        .offset = offset,
        .width = width,
        .height = height,
        .stride = stride,
        .pixel_bits = 8 * pixel_bytes(format),
        .is_plain = true,
    };
}

static BufferDescription describe_target(const Target *target, Buffer buffer, PixelFormat format)
{
    return describe_colour_buffer(buffer.offset, buffer.stride, format, (uint32_t)target->drawable.right + 1,
                                  (uint32_t)target->drawable.bottom + 1);
}

static BufferDescription describe_depth(const Target *target)
{
    if (!target->tests_depth && !target->writes_depth) {
        return (BufferDescription){};
    }
    BufferDescription depth = describe_target(target, target->depth, PIXEL_565);
    depth.format = "depth";
    depth.is_plain = false;
    return depth;
}

BufferDescription describe_texture_level(const Texture *texture, uint32_t number)
{
    const TextureLevel *const level = &texture->levels[number];
    return (BufferDescription){
        .format = value_name(KIND_TEXEL_FORMAT, texture->format),
        .format_code = texture->format,
        .is_in_dump = level->address >= PAYLOAD_ADDRESS,
        .address = (uint32_t)level->address,
        .offset = level->in_vram ? (uint32_t)level->address & VRAM_OFFSET_MASK : NOT_IN_VRAM,
        .width = addressable_texels(level->width_log2),
        .height = addressable_texels(level->height_log2),
        .stride = level->buffer_width,
        .pixel_bits = texture->texel_bits,
        .is_plain = texture->format <= TEXEL_8888 && !texture->swizzled && !is_scrambled_view(level->address),
    };
}

uint64_t ge_identify_texture(Ge *ge, uint32_t number)
{
    const Texture *const texture = &ge_draw_state(ge)->texture;
    const TextureLevel *const level = &texture->levels[number];
    const uint64_t layout[] = {level->address,          level->width_log2,      level->height_log2,
                               level->buffer_width,     texture->format,        ge->registers[GE_TMODE],
                               ge->registers[GE_CMODE], ge->memory.translation, number};
    uint64_t hash = hash_bytes(0, layout, sizeof layout);
    if (is_paletted(texture->format)) {
        hash = hash_bytes(hash, ge->palette, PALETTE_BYTES);
    }
    if (level->memory != nullptr && memory_area(level->address) == AREA_RAM) {
        hash = hash_bytes(hash, level->memory + level->start, level->reach);
    }
    return hash;
}

DrawDescription ge_describe_draw(Ge *ge, uint32_t word)
{
    const uint32_t *const registers = ge_registers(ge);
    const DrawState *const state = ge_draw_state(ge);
    const Draw draw = {registers, state, vertex_format(registers[GE_VTYPE]), word_command(word),
                       primitive_of(registers, word)};
    DrawDescription description = {
        .primitive = value_name(KIND_PRIMITIVE, draw.primitive),
        .vertices = field_of(word, FIELD_VERTEX_COUNT),
        .target = describe_target(&state->target, state->target.colour, state->target.format),
        .depth = describe_depth(&state->target),
    };
    if (draw.command == GE_VAP) {
        description.vertices = 1;
    } else if (draw.command != GE_PRIM) {
        description.primitive = draw.command == GE_BEZIER ? "bezier" : "spline";
        description.vertices = field_of(word, FIELD_BEZIER_POINTS_U) * field_of(word, FIELD_BEZIER_POINTS_V);
    }
    if (description.vertices == 0) {
        return description;
    }
    if (state->mode.textured) {
        description.texture = describe_texture_level(&state->texture, 0);
        description.texture_levels = state->texture.top_level + 1;
    }
    description.features =
        shape_features(&draw) | lighting_features(&draw) | texture_features(&draw) | pixel_features(&draw);
    return description;
}
