/* The codes that GE registers hold. docs/hardware/commands.md, section 2. */
#ifndef GE_FORMATS_H
#define GE_FORMATS_H

#include <stdint.h>

enum {
    /* Of a colour, 0xAABBGGRR. In a frame buffer, alpha is the stencil. */
    RGB_BITS = 0xFFFFFF,
    ALPHA_SHIFT = 24,

    BUFFER_WIDTH_MASK = 0xFFFF, /* the rest of such a register holds an address's top bits */
    PALETTE_BYTES = 1024,
    PALETTE_BLOCK_BYTES = 32,
    LIGHTS = 4,
    MAX_MATRIX_ELEMENTS = 96, /* of the eight bones */
    TRANSLATION_ROW = 3,
};

typedef enum {
    PRIMITIVE_POINTS,
    PRIMITIVE_LINES,
    PRIMITIVE_LINE_STRIP,
    PRIMITIVE_TRIANGLES,
    PRIMITIVE_TRIANGLE_STRIP,
    PRIMITIVE_TRIANGLE_FAN,
    PRIMITIVE_RECTANGLES,
    PRIMITIVE_CONTINUE,
} PrimitiveType;

typedef enum {
    PATCH_TRIANGLES,
    PATCH_LINES,
    PATCH_POINTS, /* 3 too */
} PatchPrimitive;

typedef enum {
    SIZE_ABSENT,
    SIZE_8_BIT,
    SIZE_16_BIT,
    SIZE_32_BIT, /* a float, but for indices */
} ElementSize;

/* Of frame buffers, palette entries, direct texels and vertex colours. Red is in the lowest bits. */
typedef enum {
    PIXEL_565,
    PIXEL_5551,
    PIXEL_4444,
    PIXEL_8888,
} PixelFormat;

typedef enum {
    TEXEL_565,
    TEXEL_5551,
    TEXEL_4444,
    TEXEL_8888,
    TEXEL_CLUT4,
    TEXEL_CLUT8,
    TEXEL_CLUT16,
    TEXEL_CLUT32,
    TEXEL_DXT1,
    TEXEL_DXT3,
    TEXEL_DXT5,
    TEXEL_INVALID, /* 11 to 15 */
} TexelFormat;

typedef enum {
    LIGHT_DIRECTIONAL,
    LIGHT_POINT,
    LIGHT_SPOT, /* 3 too */
} LightType;

typedef enum {
    COMPUTE_DIFFUSE, /* 3 too */
    COMPUTE_SPECULAR,
    COMPUTE_POWERED_DIFFUSE,
} LightComputation;

typedef enum {
    UV_SCALE_AND_OFFSET, /* 3 too */
    UV_TEXTURE_MATRIX,
    UV_SHADE_MAPPING,
} UvMode;

typedef enum {
    SOURCE_POSITION,
    SOURCE_UV,
    SOURCE_UNIT_NORMAL,
    SOURCE_NORMAL,
} MatrixSource;

typedef enum {
    LEVEL_AUTOMATIC,
    LEVEL_CONSTANT, /* 3 too */
    LEVEL_SLOPE,
} LevelMode;

typedef enum {
    FUNCTION_MODULATE,
    FUNCTION_DECAL,
    FUNCTION_BLEND,
    FUNCTION_REPLACE,
    FUNCTION_ADD, /* 5 to 7 too */
} TextureFunction;

typedef enum {
    COMPARE_NEVER,
    COMPARE_ALWAYS,
    COMPARE_EQUAL,
    COMPARE_NOT_EQUAL,
    COMPARE_LESS,
    COMPARE_LESS_OR_EQUAL,
    COMPARE_GREATER,
    COMPARE_GREATER_OR_EQUAL,
} TestComparison;

typedef enum {
    STENCIL_KEEP, /* 6 and 7 too */
    STENCIL_ZERO,
    STENCIL_REPLACE,
    STENCIL_INVERT,
    STENCIL_INCREMENT,
    STENCIL_DECREMENT,
} StencilOperation;

/* Each odd code is 255 less the even one before it. */
typedef enum {
    FACTOR_OTHER_COLOUR,
    FACTOR_INVERSE_OTHER_COLOUR,
    FACTOR_SOURCE_ALPHA,
    FACTOR_INVERSE_SOURCE_ALPHA,
    FACTOR_DESTINATION_ALPHA,
    FACTOR_INVERSE_DESTINATION_ALPHA,
    FACTOR_DOUBLE_SOURCE_ALPHA,
    FACTOR_INVERSE_DOUBLE_SOURCE_ALPHA,
    FACTOR_DOUBLE_DESTINATION_ALPHA,
    FACTOR_INVERSE_DOUBLE_DESTINATION_ALPHA,
    FACTOR_FIXED, /* 11 to 15 too */
} BlendFactor;

typedef enum {
    EQUATION_ADD,
    EQUATION_SUBTRACT,
    EQUATION_REVERSE_SUBTRACT,
    EQUATION_MINIMUM,
    EQUATION_MAXIMUM,
    EQUATION_DIFFERENCE,
    EQUATION_NONE, /* 7 too */
} BlendEquation;

static inline uint32_t pixel_bytes(PixelFormat format)
{
    return format == PIXEL_8888 ? 4 : 2;
}

static inline uint32_t element_bytes(ElementSize size)
{
    return (1U << size) >> 1;
}

#endif
