#include "ps1/draw.h"

#include <string.h>

enum {
    POLYLINE_END_BITS = 0x50005000,
    ANY_SIZE = 0,
};

static const uint32_t POLYLINE_END_MASK = 0xF000F000;

static bool has_colours(Ps1Action shape, uint32_t first_word)
{
    return shape != PS1_RECTANGLE && (first_word & PS1_FLAG_GOURAUD) != 0;
}

static bool has_texture(Ps1Action shape, uint32_t first_word)
{
    return shape != PS1_LINE && (first_word & PS1_FLAG_TEXTURED) != 0;
}

/* A vertex is a colour if Gouraud, a position, and a texture word if textured. The first vertex always
 * has a colour, because the command's first word is one. */
static uint32_t vertex_words(Ps1Action shape, uint32_t first_word)
{
    return 1U + has_colours(shape, first_word) + has_texture(shape, first_word);
}

static int32_t rectangle_side(uint32_t first_word)
{
    static const int32_t sides[] = {ANY_SIZE, 1, 8, 16};
    return sides[ps1_field(first_word, 27, 28)];
}

uint32_t ps1_first_step_words(Ps1Action shape, uint32_t first_word)
{
    const uint32_t first_vertex = 2U + has_texture(shape, first_word);
    if (shape == PS1_RECTANGLE) {
        return first_vertex + (rectangle_side(first_word) == ANY_SIZE);
    }
    return first_vertex + (shape == PS1_POLYGON ? 2 : 1) * vertex_words(shape, first_word);
}

static bool is_polyline_end(uint32_t word)
{
    return (word & POLYLINE_END_MASK) == POLYLINE_END_BITS;
}

static const uint32_t *position_word(const Ps1Gpu *gpu, uint32_t vertex)
{
    const Ps1Draw *const draw = &gpu->draw;
    return &gpu->gathering.words[1 + vertex * (1U + draw->is_gouraud + draw->is_textured)];
}

static inline void read_vertices(const Ps1Gpu *gpu, uint32_t first, uint32_t count,
                                 Ps1Vertex *restrict vertices)
{
    const Ps1Draw *const draw = &gpu->draw;
#pragma GCC unroll 3
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t *const position = position_word(gpu, first + index);
        vertices[index] = (Ps1Vertex){
            .x = ps1_coordinate(ps1_field(*position, 0, 10)) + gpu->settings.offset_x,
            .y = ps1_coordinate(ps1_field(*position, 16, 26)) + gpu->settings.offset_y,
            .colour = draw->is_gouraud ? position[-1] : draw->first_word,
            .texture = draw->is_textured ? position[1] : 0,
        };
    }
}

/* Lines dither, rectangles never do, and polygons do where they compute a colour. */
static bool can_dither(const Ps1Draw *draw)
{
    if (draw->command->action == PS1_POLYGON) {
        return draw->is_textured ? !draw->is_raw : draw->is_gouraud;
    }
    return draw->command->action == PS1_LINE;
}

static void describe_draw(Ps1Gpu *gpu)
{
    Ps1Draw *const draw = &gpu->draw;
    const uint32_t first_word = gpu->gathering.words[0];
    draw->command = gpu->gathering.command;
    draw->is_gouraud = has_colours(draw->command->action, first_word);
    draw->is_textured = has_texture(draw->command->action, first_word);
    draw->is_raw = draw->is_textured && (first_word & PS1_FLAG_RAW_TEXTURE) != 0;
    draw->is_semi_transparent = (first_word & PS1_FLAG_SEMI_TRANSPARENT) != 0;
    draw->is_dithered = gpu->settings.dithers && can_dither(draw);
    draw->area = ps1_drawing_area(&gpu->settings);
}

/* The upper halves of the first two texture words name the palette and, in a polygon, the page. */
static inline Ps1SharedState state_of(const Ps1Gathering *gathering)
{
    const Ps1Action shape = gathering->command->action;
    const uint32_t *const words = gathering->words;
    Ps1SharedState state = {.flags = words[0] & ~(uint32_t)PS1_FLAG_MORE_VERTICES & 0xFF000000};
    if (has_texture(shape, words[0])) {
        state.palette = (uint16_t)(words[2] >> 16);
        state.page = shape == PS1_POLYGON ? (uint16_t)(words[2 + vertex_words(shape, words[0])] >> 16) : 0;
    }
    return state;
}

/* The page and the palette take effect even if nothing is then drawn. */
static void begin_batch(Ps1Gpu *gpu, Ps1SharedState state)
{
    ps1_finish_drawing(gpu);
    describe_draw(gpu);
    Ps1TextureCache *const cache = &gpu->texture_cache;
    if (gpu->draw.is_textured && gpu->draw.command->action == PS1_POLYGON) {
        ps1_set_page_attribute(&gpu->settings, state.page);
        ps1_texture_cache_select(cache, &gpu->settings.page);
    }
    if (gpu->draw.is_textured) {
        ps1_palette_cache_load(&gpu->palette_cache, gpu->vram, state.palette, gpu->settings.page.depth,
                               gpu->observer);
    }
    gpu->batch.state = state;
    gpu->batch.may_touch_page = ps1_rectangles_meet(gpu->draw.area, ps1_texture_cache_reach(cache)) &&
                                (gpu->draw.is_textured || !ps1_texture_cache_is_empty(cache));
}

void ps1_finish_drawing(Ps1Gpu *gpu)
{
    gpu->rasteriser->draw_batch(gpu);
    gpu->batch.state = (Ps1SharedState){};
}

static DrawChoice choose(const Ps1Gpu *gpu)
{
    const Observer *const observer = gpu->observer;
    if (observer == nullptr) {
        return gpu->only_counts ? DRAW_SKIPPED : DRAW_UNWATCHED;
    }
    const DrawChoice choice = observer->draw_begins != nullptr
                                  ? observer->draw_begins(observer->context, gpu->draws + 1)
                                  : DRAW_WATCHED;
    return choice == DRAW_WATCHED && observer->fragments == nullptr ? DRAW_UNWATCHED : choice;
}

static void begin_draw(Ps1Gpu *gpu, uint32_t vertex_count)
{
    const Ps1SharedState state = state_of(&gpu->gathering);
    if (memcmp(&state, &gpu->batch.state, sizeof state) != 0) {
        begin_batch(gpu, state);
    }
    gpu->draw.first_word = gpu->gathering.words[0];
    gpu->draw.vertex_count = vertex_count;
    gpu->draw.is_open = true;
    gpu->draw.choice = choose(gpu);
}

void ps1_end_draw(Ps1Gpu *gpu)
{
    if (!gpu->draw.is_open) {
        return;
    }
    gpu->draw.is_open = false;
    gpu->draws++;
    if (gpu->observer != nullptr && gpu->observer->draw_ended != nullptr) {
        gpu->observer->draw_ended(gpu->observer->context, gpu->draws);
    }
}

/* A quad is two independent triangles, and the first is drawn before the last vertex has arrived. */
uint32_t ps1_polygon_step(Ps1Gpu *gpu)
{
    const uint32_t triangle = gpu->gathering.has_acted ? 1 : 0;
    if (triangle == 0) {
        begin_draw(gpu, 3);
    } else {
        gpu->draw.vertex_count++;
    }
    if (gpu->draw.choice != DRAW_SKIPPED) {
        Ps1Vertex vertices[3];
        read_vertices(gpu, triangle, 3, vertices);
        gpu->rasteriser->add_triangle(gpu, vertices);
    }
    const bool has_more = triangle == 0 && (gpu->draw.first_word & PS1_FLAG_MORE_VERTICES) != 0;
    return has_more ? vertex_words(PS1_POLYGON, gpu->draw.first_word) : 0;
}

/* Each segment of a polyline is an independent line, so a semi-transparent one blends its joints twice.
 * After a segment its end takes the place of its start, and the next point is asked for one word at a
 * time, because its first word may be the end marker instead. */
uint32_t ps1_line_step(Ps1Gpu *gpu)
{
    Ps1Gathering *const gathering = &gpu->gathering;
    const uint32_t point_words = vertex_words(PS1_LINE, gathering->words[0]);
    const uint32_t second_point = 2;

    if (!gathering->has_acted) {
        begin_draw(gpu, 2);
    } else if (is_polyline_end(gathering->words[second_point])) {
        return 0;
    } else if (gathering->count < second_point + point_words) {
        return 1;
    } else {
        gpu->draw.vertex_count++;
    }

    if (gpu->draw.choice != DRAW_SKIPPED) {
        Ps1Vertex ends[2];
        read_vertices(gpu, 0, 2, ends);
        gpu->rasteriser->add_line(gpu, ends);
    }
    if ((gpu->draw.first_word & PS1_FLAG_MORE_VERTICES) == 0) {
        return 0;
    }
    if (gpu->draw.is_gouraud) {
        gathering->words[0] =
            (gathering->words[0] & 0xFF000000) | (gathering->words[second_point] & 0xFFFFFF);
    }
    gathering->words[1] = *position_word(gpu, 1);
    gathering->count = second_point;
    return 1;
}

void ps1_draw_rectangle(Ps1Gpu *gpu)
{
    begin_draw(gpu, 1);
    if (gpu->draw.choice == DRAW_SKIPPED) {
        return;
    }
    const int32_t side = rectangle_side(gpu->draw.first_word);
    const uint32_t size = gpu->gathering.words[gpu->gathering.count - 1];
    Ps1Vertex corner;
    read_vertices(gpu, 0, 1, &corner);
    gpu->rasteriser->add_rectangle(gpu, &corner, side == ANY_SIZE ? ps1_field(size, 0, 9) : side,
                                   side == ANY_SIZE ? ps1_field(size, 16, 24) : side);
}

Ps1WordRole ps1_word_role(const Ps1Gathering *gathering, uint32_t index)
{
    const Ps1Action shape = gathering->command->action;
    const uint32_t first_word = gathering->words[0];
    const uint32_t per_vertex = vertex_words(shape, first_word);
    if (shape == PS1_LINE && gathering->has_acted && index == 2 && is_polyline_end(gathering->words[index])) {
        return PS1_WORD_END;
    }
    if (shape == PS1_RECTANGLE && index > per_vertex) {
        return PS1_WORD_SIZE;
    }
    if (index > 0 && (index - 1) % per_vertex == 0) {
        return PS1_WORD_POSITION;
    }
    const bool is_texture = index > 0 && (index - 1) % per_vertex == 1 && has_texture(shape, first_word);
    return is_texture ? PS1_WORD_TEXTURE : PS1_WORD_COLOUR;
}

Ps1SharedState ps1_shared_state(const Ps1Gathering *gathering)
{
    return state_of(gathering);
}

Ps1Vertex ps1_draw_vertex(const Ps1Gpu *gpu, uint32_t index)
{
    Ps1Vertex vertex;
    read_vertices(gpu, index, 1, &vertex);
    return vertex;
}
