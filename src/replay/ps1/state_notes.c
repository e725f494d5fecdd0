#include "ps1/describe.h"
#include "ps1/draw.h"
#include "replay/ps1/console.h"
#include "replay/ps1/disassembly.h"

static void add_pair(cJSON *parent, const char *key, int32_t first, int32_t second)
{
    const int pair[] = {first, second};
    json_add_line(parent, key, cJSON_CreateIntArray(pair, 2));
}

static void add_settings(cJSON *object, const Ps1Gpu *gpu)
{
    const Ps1Settings *const settings = &gpu->settings;
    add_pair(object, "page", settings->page.x, settings->page.y);
    json_add_word(object, "texels", ps1_depth_name(settings->page.depth));
    if (gpu->palette_cache.count > 0) {
        add_pair(object, "palette", gpu->palette_cache.x, gpu->palette_cache.y);
    }
    json_add_word(object, "blend", ps1_blend_name(settings->blend));
    json_add(object, "dithers", cJSON_CreateBool(settings->dithers));
    json_add(object, "draws_to_shown_field", cJSON_CreateBool(settings->draws_to_shown_field));
    add_pair(object, "flips", settings->flips_x, settings->flips_y);
    add_pair(object, "window_mask", settings->window_u.mask, settings->window_v.mask);
    add_pair(object, "window_offset", settings->window_u.offset, settings->window_v.offset);
    add_pair(object, "area_top_left", settings->left, settings->top);
    add_pair(object, "area_bottom_right", settings->right, settings->bottom);
    add_pair(object, "offset", settings->offset_x, settings->offset_y);
    json_add(object, "sets_mask", cJSON_CreateBool(settings->sets_mask));
    json_add(object, "checks_mask", cJSON_CreateBool(settings->checks_mask));
}

/* The drawing offset is all the transform that a PS1 has. */
static void add_vertex(StateNotes *notes, const Ps1Gpu *gpu, uint32_t index)
{
    if (++notes->vertex_count > MAX_NOTED_VERTICES) {
        return;
    }
    const Ps1Vertex vertex = ps1_draw_vertex(gpu, index);
    cJSON *const item = cJSON_CreateObject();
    cJSON *const before = json_add(item, "before", cJSON_CreateObject());
    add_pair(before, "position", vertex.x - gpu->settings.offset_x, vertex.y - gpu->settings.offset_y);
    if (gpu->draw.is_textured) {
        add_pair(before, "uv", ps1_field(vertex.texture, 0, 7), ps1_field(vertex.texture, 8, 15));
    }
    json_add_colour(before, "colour", vertex.colour, PS1_CHANNELS);
    add_pair(json_add(item, "after", cJSON_CreateObject()), "screen", vertex.x, vertex.y);
    json_add_line(notes->vertices, nullptr, item);
}

/* A quad's fourth vertex, and each further point of a polyline, come after the draw has begun. */
static void later_words_heard(void *context, [[maybe_unused]] Ps1Port port,
                              [[maybe_unused]] const uint32_t *words, [[maybe_unused]] uint32_t count,
                              bool continues)
{
    StateNotes *const notes = context;
    const Ps1Gpu *const gpu = &((const Ps1Machine *)notes->machine)->player->gpu;
    if (continues && gpu->draw.command->action == PS1_POLYGON) {
        add_vertex(notes, gpu, 3);
    } else if (continues && ps1_word_role(&gpu->gathering, gpu->gathering.count - 1) == PS1_WORD_POSITION) {
        add_vertex(notes, gpu, 1);
    }
}

void ps1_note_state(void *machine, StateNotes *notes)
{
    Ps1Gpu *const gpu = &((Ps1Machine *)machine)->player->gpu;
    gpu->listener = (Ps1Listener){notes, notes != nullptr ? later_words_heard : nullptr};
    if (notes == nullptr) {
        return;
    }
    add_settings(json_add(notes->state, "registers", cJSON_CreateObject()), gpu);
    for (uint32_t index = 0; index < gpu->draw.vertex_count; index++) {
        add_vertex(notes, gpu, index);
    }
}
