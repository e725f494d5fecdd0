/* From a primitive's vertices to the rasteriser: clipping, facing, and the two extra steps of
 * rectangles. docs/hardware/vertex.md, sections 15 to 17. */
#include "ge/raster/raster.h"
#include "ge/vertex/clip.h"
#include "ge/vertex/unit.h"

static bool is_behind(const Vertex *vertex)
{
    return (vertex->flags & BEHIND) != 0;
}

/* `provoking` gives a flat-shaded triangle its colours, even if it was cut away. */
static void draw_if_facing(Ge *ge, const Vertex *a, const Vertex *b, const Vertex *c, const Vertex *provoking)
{
    if (((a->flags | b->flags | c->flags) & OUT_OF_RANGE) == 0) {
        const DrawMode *const mode = &ge->state.mode;
        rasterise_triangle(
            ge, &(Triangle){{a, b, c}, provoking, mode->culls_clockwise, mode->culls_anticlockwise});
    }
}

static void draw_cut_triangle(Ge *ge, const Vertex *corners[3])
{
    const Vertex *const provoking = corners[2];
    const bool one_is_behind = is_behind(corners[0]) + is_behind(corners[1]) + is_behind(corners[2]) == 1;
    uint32_t odd = 0;
    while (odd < 2 && is_behind(corners[odd]) != one_is_behind) {
        odd++;
    }
    const Vertex *const alone = corners[odd];
    const Vertex *const next = corners[(odd + 1) % 3];
    const Vertex *const previous = corners[(odd + 2) % 3];

    if (one_is_behind) {
        const Vertex from_previous = meet_near_plane(ge, previous, alone);
        const Vertex from_next = meet_near_plane(ge, next, alone);
        draw_if_facing(ge, previous, &from_previous, &from_next, provoking);
        draw_if_facing(ge, previous, &from_next, next, provoking);
    } else {
        const Vertex to_next = meet_near_plane(ge, alone, next);
        const Vertex to_previous = meet_near_plane(ge, alone, previous);
        draw_if_facing(ge, alone, &to_next, &to_previous, provoking);
    }
}

static void draw_triangle(Ge *ge, const Vertex *a, const Vertex *b, const Vertex *c)
{
    if (ge->state.mode.depth_clip && ((a->flags | b->flags | c->flags) & BEHIND) != 0) {
        draw_cut_triangle(ge, (const Vertex *[]){a, b, c});
    } else {
        draw_if_facing(ge, a, b, c, c);
    }
}

static void draw_line(Ge *ge, const Vertex *from, const Vertex *to)
{
    if (!ge->state.mode.depth_clip || !(is_behind(from) || is_behind(to))) {
        rasterise_line(ge, from, to, to);
        return;
    }
    ge_warn_if(ge, true, WARNING_LINE_CLIP);
    const Vertex cut = is_behind(to) ? meet_near_plane(ge, from, to) : meet_near_plane(ge, to, from);
    if ((cut.flags & OUT_OF_RANGE) == 0) {
        rasterise_line(ge, is_behind(to) ? from : &cut, is_behind(to) ? &cut : to, to);
    }
}

/* A corner of a projective rectangle. All but its position and texture coordinates is the second corner's. */
static Vertex mixed_corner(const Ge *ge, const Vertex *second, const Vertex *x_from, const Vertex *y_from,
                           bool exchanged)
{
    Vertex corner = *second;
    corner.x = x_from->x;
    corner.y = y_from->y;
    corner.texture[COORDINATE_S] = (exchanged ? y_from : x_from)->texture[COORDINATE_S];
    corner.texture[COORDINATE_T] = (exchanged ? x_from : y_from)->texture[COORDINATE_T];
    corner.texture[COORDINATE_Q] = (exchanged ? y_from : x_from)->texture[COORDINATE_Q];
    divide_coordinates(&ge->state.mode, &corner);
    return corner;
}

/* A projective rectangle becomes two triangles, which are never culled. */
static void draw_sprite(Ge *ge, const Vertex *first, const Vertex *second)
{
    if (!ge->state.mode.projective) {
        rasterise_sprite(ge, first, second);
        return;
    }
    ge_warn_if(ge, true, WARNING_SPRITE_PROJECTIVE);
    const bool is_rotated =
        (first->x < second->x && first->y > second->y) || (first->x > second->x && first->y < second->y);
    const Vertex corners[] = {
        mixed_corner(ge, second, first, first, false),
        mixed_corner(ge, second, first, second, is_rotated),
        mixed_corner(ge, second, second, first, is_rotated),
        mixed_corner(ge, second, second, second, false),
    };
    rasterise_triangle(ge,
                       &(Triangle){.corners = {&corners[0], &corners[1], &corners[2]}, .provoking = second});
    rasterise_triangle(ge,
                       &(Triangle){.corners = {&corners[3], &corners[1], &corners[2]}, .provoking = second});
}

/* One of the few places where the GE is modelled with ordinary floats, which round to nearest. */
static float halfway(float from, float to)
{
    const volatile float ends[2] = {from, to};
    (void)fesetround(FE_TONEAREST);
    const volatile float middle = ends[0] + (ends[1] - ends[0]) / 2;
    (void)fesetround(FE_TOWARDZERO);
    return middle;
}

/* If its corners differ in fog, a rectangle is drawn as two halves, each with the far corner's fog. */
static void draw_rectangle(Ge *ge, const Vertex *first, const Vertex *second)
{
    if (ge->state.mode.through || first->fog == second->fog) {
        draw_sprite(ge, first, second);
        return;
    }
    ge_warn_if(ge, true, WARNING_SPRITE_FOG);
    Vertex middle = *second;
    middle.x = (int32_t)(first->x + ((int64_t)second->x - first->x) / 2);
    middle.texture[COORDINATE_S] = halfway(first->texture[COORDINATE_S], second->texture[COORDINATE_S]);
    divide_coordinates(&ge->state.mode, &middle);
    draw_sprite(ge, first, &middle);

    middle.y = first->y;
    middle.texture[COORDINATE_T] = first->texture[COORDINATE_T];
    divide_coordinates(&ge->state.mode, &middle);
    Vertex end = *second;
    end.fog = first->fog;
    draw_sprite(ge, &middle, &end);
}

/* Held vertices keep their coordinates, but how those are divided is a matter of the current state. */
static void refresh_held_vertices(Ge *ge, uint32_t first_corner)
{
    for (uint32_t slot = first_corner; slot < FIRST_SLOT; slot++) {
        divide_coordinates(&ge->state.mode, &ge->vertex_unit->vertices[slot]);
    }
}

void draw_survivors(Ge *ge)
{
    const VertexUnit *const unit = ge->vertex_unit;
    const uint32_t draw_being_queued = ge->current_draw;
    for (uint32_t i = 0; i < unit->survivors.count && ge->failure == nullptr; i++) {
        const int32_t slot = unit->survivors.slots[i];
        const int32_t role = unit->queue.roles[slot];
        const Vertex *const first = &unit->vertices[role & ROLE_SLOT_BITS];
        const Vertex *const last = &unit->vertices[slot];
        const bool is_swapped = (role & ROLE_SWAPPED) != 0;
        ge->current_draw = (uint32_t)unit->queue.draws[slot];
        refresh_held_vertices(ge, (uint32_t)role & ROLE_SLOT_BITS);

        switch (unit->queue.shape) {
        case SHAPE_TRIANGLE:
            draw_triangle(ge, is_swapped ? last - 1 : first, is_swapped ? first : last - 1, last);
            break;
        case SHAPE_RECTANGLE:
            draw_rectangle(ge, first, last);
            break;
        case SHAPE_LINE:
            draw_line(ge, first, last);
            break;
        case SHAPE_POINT:
            rasterise_point(ge, last);
            break;
        }
    }
    ge->current_draw = draw_being_queued;
}
