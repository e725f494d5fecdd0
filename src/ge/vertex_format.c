#include "ge/vertex_format.h"

#include "ge/commands.h"

enum {
    FIRST_COLOUR_CODE = 4, /* the pixel formats follow in order; lower codes mean no colour */
};

/* Each field starts at the next multiple of its element size. */
static VertexField place_field(VertexFormat *format, ElementSize size, uint32_t elements)
{
    if (size == SIZE_ABSENT) {
        return (VertexField){SIZE_ABSENT, 0};
    }
    const uint32_t bytes = element_bytes(size);
    const uint32_t offset = round_up(format->frame_bytes, bytes);
    format->frame_bytes = offset + elements * bytes;
    format->alignment = max_u32(format->alignment, bytes);
    return (VertexField){size, offset};
}

VertexFormat vertex_format(uint32_t vertex_type)
{
    VertexFormat format = {
        .index_size = (ElementSize)field_of(vertex_type, FIELD_INDEX_SIZE),
        .weight_count = field_of(vertex_type, FIELD_LAST_WEIGHT) + 1,
        .frame_count = field_of(vertex_type, FIELD_LAST_MORPH_FRAME) + 1,
        .through = field_of(vertex_type, FIELD_THROUGH_MODE) != 0,
    };
    format.weights =
        place_field(&format, (ElementSize)field_of(vertex_type, FIELD_WEIGHT_SIZE), format.weight_count);
    format.uv = place_field(&format, (ElementSize)field_of(vertex_type, FIELD_UV_SIZE), 2);

    const uint32_t colour_code = field_of(vertex_type, FIELD_VERTEX_COLOUR_FORMAT);
    if (colour_code >= FIRST_COLOUR_CODE) {
        format.colour_format = (PixelFormat)(colour_code - FIRST_COLOUR_CODE);
        format.colour =
            place_field(&format, format.colour_format == PIXEL_8888 ? SIZE_32_BIT : SIZE_16_BIT, 1);
    }
    format.normal = place_field(&format, (ElementSize)field_of(vertex_type, FIELD_NORMAL_SIZE), 3);

    /* An absent position still takes up the room of an 8-bit one. */
    const ElementSize position_size = (ElementSize)field_of(vertex_type, FIELD_POSITION_SIZE);
    format.position = place_field(&format, position_size == SIZE_ABSENT ? SIZE_8_BIT : position_size, 3);
    format.position.size = position_size;

    format.frame_bytes = round_up(format.frame_bytes, format.alignment);
    format.stride = format.frame_bytes * format.frame_count;
    return format;
}
