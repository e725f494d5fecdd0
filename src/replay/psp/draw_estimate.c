#include "replay/psp/draw_estimate.h"

#include "ge/state.h"

#include "ge/commands.h"
#include "ge/vertex_format.h"

enum {
    FARTHEST_POSITION = 4096,
    DEPTH_BAND_ROWS = 8,
};

/* Inclusive, and empty if a least value is above its greatest. */
typedef struct {
    int32_t least[2];
    int32_t greatest[2];
} Bounds;

static bool read_coordinate(const uint8_t *bytes, ElementSize size, int32_t *value)
{
    if (size == SIZE_32_BIT) {
        const float number = float_from_bits(read_u32(bytes));
        const bool is_near = number >= (float)-FARTHEST_POSITION && number <= (float)FARTHEST_POSITION;
        *value = is_near ? (int32_t)number : 0;
        return is_near;
    }
    *value = size == SIZE_16_BIT ? (int16_t)read_u16(bytes) : (int8_t)bytes[0];
    return true;
}

/* False if the positions are not plain screen coordinates that can be read off the payload. */
static bool find_bounds(uint32_t vertex_type, uint32_t word, ByteSpan vertices, Bounds *bounds)
{
    const uint32_t count = field_of(word, FIELD_VERTEX_COUNT);
    if (word_command(word) != GE_PRIM || count == 0 || field_of(vertex_type, FIELD_THROUGH_MODE) == 0) {
        return false;
    }
    const VertexFormat format = vertex_format(vertex_type);
    if (format.index_size != SIZE_ABSENT || format.frame_count > 1 || format.position.size == SIZE_ABSENT ||
        vertices.size < count * format.stride) {
        return false;
    }
    *bounds = (Bounds){{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *const position = vertices.data + i * format.stride + format.position.offset;
        for (uint32_t axis = 0; axis < 2; axis++) {
            int32_t value = 0;
            if (!read_coordinate(position + axis * element_bytes(format.position.size), format.position.size,
                                 &value)) {
                return false;
            }
            bounds->least[axis] = min_i32(bounds->least[axis], value);
            bounds->greatest[axis] = max_i32(bounds->greatest[axis], value);
        }
    }
    return true;
}

/* To a pixel beyond the bounds. False if nothing is left. */
static bool narrow(DrawnRectangle *rectangle, const Bounds *bounds)
{
    const int32_t x1 = max_i32(0, bounds->least[0] - 1);
    const int32_t y1 = max_i32(0, bounds->least[1] - 1);
    const int32_t x2 = min_i32(rectangle->x2, bounds->greatest[0] + 1);
    const int32_t y2 = min_i32(rectangle->y2, bounds->greatest[1] + 1);
    *rectangle = (DrawnRectangle){(uint16_t)x1, (uint16_t)y1, (uint16_t)x2, (uint16_t)y2};
    return x1 <= x2 && y1 <= y2;
}

static bool has_depth_area(const uint32_t *registers)
{
    return read_field(registers, FIELD_DEPTH_STRIDE) != 0 && registers_write_depth(registers);
}

static DrawnArea colour_area(const uint32_t *registers)
{
    const uint32_t bytes = pixel_bytes((PixelFormat)read_field(registers, FIELD_COLOUR_FORMAT));
    const uint32_t x2 =
        min_u32(read_field(registers, FIELD_REGION_RIGHT), read_field(registers, FIELD_SCISSOR_RIGHT));
    const uint32_t y2 =
        min_u32(read_field(registers, FIELD_REGION_BOTTOM), read_field(registers, FIELD_SCISSOR_BOTTOM));
    return (DrawnArea){
        .buffer_offset = read_field(registers, FIELD_COLOUR_OFFSET),
        .layout = {(uint16_t)(read_field(registers, FIELD_COLOUR_STRIDE) * bytes), (uint16_t)bytes},
        .rectangle = {0, 0, (uint16_t)x2, (uint16_t)y2},
    };
}

/* Scrambling moves depths about within a band of rows, so whole bands count. */
static DrawnArea depth_area(const uint32_t *registers, DrawnRectangle drawn)
{
    const uint32_t stride = read_field(registers, FIELD_DEPTH_STRIDE);
    return (DrawnArea){
        .buffer_offset = read_field(registers, FIELD_DEPTH_OFFSET),
        .layout = {(uint16_t)(2 * stride), 2},
        .rectangle = {0, (uint16_t)(drawn.y1 & -DEPTH_BAND_ROWS), (uint16_t)(stride - 1),
                      (uint16_t)(drawn.y2 | (DEPTH_BAND_ROWS - 1))},
    };
}

bool estimate_draw(DrawnAreas *areas, const uint32_t *registers, uint32_t word, ByteSpan vertices)
{
    DrawnArea colour = colour_area(registers);
    DrawnArea depth = depth_area(registers, colour.rectangle);
    const bool has_depth = has_depth_area(registers);

    /* Nearly always a clear has covered the whole buffer already, and the vertices need not be read. */
    if (drawn_areas_include(areas, &colour) && (!has_depth || drawn_areas_include(areas, &depth))) {
        return true;
    }
    Bounds bounds;
    if (find_bounds(registers[GE_VTYPE], word, vertices, &bounds) && !narrow(&colour.rectangle, &bounds)) {
        return true;
    }
    depth = depth_area(registers, colour.rectangle);
    return drawn_areas_add(areas, &colour) && (!has_depth || drawn_areas_add(areas, &depth));
}
