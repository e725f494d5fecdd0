#include "support/scene.h"

#include <stdlib.h>

static constexpr int32_t IMMEDIATE_ORIGIN = 32768;
static constexpr int32_t BOTH_ENDS_OPEN = 3;

SceneVertex at_depth(double x, double y, double z)
{
    return (SceneVertex){
        .colour = 0xFFFFFFFF, .normal = {0, 0, 1}, .position = {(float)x, (float)y, (float)z}};
}

SceneVertex at(double x, double y)
{
    return at_depth(x, y, 0);
}

SceneVertex coloured(SceneVertex vertex, uint32_t colour)
{
    vertex.colour = colour;
    return vertex;
}

SceneVertex mapped(SceneVertex vertex, double u, double v)
{
    vertex.uv[0] = (float)u;
    vertex.uv[1] = (float)v;
    return vertex;
}

SceneVertex facing(SceneVertex vertex, double x, double y, double z)
{
    vertex.normal[0] = (float)x;
    vertex.normal[1] = (float)y;
    vertex.normal[2] = (float)z;
    return vertex;
}

static void append_if(bool present, ByteBuffer *packed, const void *field, size_t size)
{
    if (present) {
        memcpy(packed->data + packed->size, field, size);
        packed->size += size;
    }
}

void scene_vertices(Scene *scene, const SceneVertex *vertices, size_t count)
{
    const size_t room = (count + 1) * sizeof *vertices;
    ByteBuffer packed = {malloc(room), 0};
    if (!packed.data) {
        abort();
    }
    const bool has_colour = read_field(scene->registers, FIELD_VERTEX_COLOUR_FORMAT) == VERTEX_COLOUR_8888;
    for (size_t i = 0; i < count; i++) {
        const SceneVertex *vertex = &vertices[i];
        append_if(read_flag(scene->registers, FIELD_UV_SIZE), &packed, vertex->uv, sizeof vertex->uv);
        append_if(has_colour, &packed, &vertex->colour, sizeof vertex->colour);
        append_if(read_flag(scene->registers, FIELD_NORMAL_SIZE), &packed, vertex->normal,
                  sizeof vertex->normal);
        append_if(read_flag(scene->registers, FIELD_POSITION_SIZE), &packed, vertex->position,
                  sizeof vertex->position);
    }
    scene_record(scene, RECORD_VERTICES, packed.data, packed.size);
    free(packed.data);
}

void scene_primitive(Scene *scene, PrimitiveType type, size_t count)
{
    scene_command(scene, GE_PRIM, (uint32_t)type << field_low_bit(FIELD_PRIMITIVE) | (uint32_t)count);
}

void scene_draw(Scene *scene, PrimitiveType type, const SceneVertex *vertices, size_t count)
{
    scene_vertices(scene, vertices, count);
    scene_primitive(scene, type, count);
}

void scene_point(Scene *scene, SceneVertex vertex)
{
    scene_draw(scene, PRIMITIVE_POINTS, &vertex, 1);
}

void scene_line(Scene *scene, SceneVertex from, SceneVertex to)
{
    scene_draw(scene, PRIMITIVE_LINES, (SceneVertex[]){from, to}, 2);
}

void scene_triangle(Scene *scene, SceneVertex a, SceneVertex b, SceneVertex c)
{
    scene_draw(scene, PRIMITIVE_TRIANGLES, (SceneVertex[]){a, b, c}, 3);
}

void scene_sprite(Scene *scene, SceneVertex first, SceneVertex second)
{
    scene_draw(scene, PRIMITIVE_RECTANGLES, (SceneVertex[]){first, second}, 2);
}

void scene_bezier(Scene *scene, const SceneVertex *points, uint32_t along_u, uint32_t along_v)
{
    scene_vertices(scene, points, (size_t)along_u * along_v);
    scene_command(scene, GE_BEZIER, along_u | along_v << field_low_bit(FIELD_BEZIER_POINTS_V));
}

void scene_spline(Scene *scene, const SceneVertex *points, uint32_t along_u, uint32_t along_v)
{
    const uint32_t open_ends = (uint32_t)BOTH_ENDS_OPEN << field_low_bit(FIELD_SPLINE_OPEN_ENDS_U) |
                               (uint32_t)BOTH_ENDS_OPEN << field_low_bit(FIELD_SPLINE_OPEN_ENDS_V);
    scene_vertices(scene, points, (size_t)along_u * along_v);
    scene_command(scene, GE_SPLINE, along_u | along_v << field_low_bit(FIELD_SPLINE_POINTS_V) | open_ends);
}

uint32_t immediate_option(Field field)
{
    return 1U << field_low_bit(field);
}

void scene_immediate(Scene *scene, PrimitiveType type, SceneVertex vertex, uint32_t options)
{
    scene_set(scene, FIELD_IMMEDIATE_X, (uint32_t)(IMMEDIATE_ORIGIN + 16 * vertex.position[0]));
    scene_set(scene, FIELD_IMMEDIATE_Y, (uint32_t)(IMMEDIATE_ORIGIN + 16 * vertex.position[1]));
    scene_set(scene, FIELD_IMMEDIATE_Z, (uint32_t)vertex.position[2]);
    scene_set_vector(scene, FIELD_IMMEDIATE_S, vertex.uv[0], vertex.uv[1], 1);
    scene_set(scene, FIELD_IMMEDIATE_COLOUR, vertex.colour);
    scene_command(scene, GE_VAP,
                  vertex.colour >> 24 | (uint32_t)type << field_low_bit(FIELD_IMMEDIATE_PRIMITIVE) | options);
}
