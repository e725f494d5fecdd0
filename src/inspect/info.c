/* --info: what a dump is, and what its draws use. */
#include "inspect/buffers.h"
#include "inspect/listing.h"
#include "inspect/look.h"

typedef struct {
    const Investigation *investigation;
    UsedBuffers buffers;
    FeatureSet features;
} Survey;

static void draw_ended(void *context, uint32_t draw)
{
    Survey *const survey = context;
    const DrawDescription description = investigation_draw(survey->investigation);
    buffers_note(&survey->buffers, &description.target, draw);
    buffers_note(&survey->buffers, &description.depth, draw);
    survey->features |= description.features;
}

static void add_buffers(cJSON *info, const UsedBuffers *buffers)
{
    cJSON *const list = json_add(info, "buffers", cJSON_CreateArray());
    for (const UsedBuffer *used = buffers->items; used < buffers->items + buffers->count; used++) {
        cJSON *const item = json_add(list, nullptr, cJSON_CreateObject());
        add_buffer_members(item, &used->description);
        json_add_number(item, "draws", used->draws);
        json_add_number(item, "first_draw", used->first_draw);
        json_add_number(item, "last_draw", used->last_draw);
    }
    if (buffers->has_more) {
        json_add(info, "has_more_buffers", cJSON_CreateTrue());
    }
}

bool look_at_info(Investigation *investigation, cJSON *info, Error *error)
{
    Gereplay *const replay = investigation->replay;
    Survey survey = {.investigation = investigation};
    if (!investigation_watch(investigation, &(Observer){&survey, .draw_ended = draw_ended}, error)) {
        return false;
    }
    json_add_word(info, "console", gereplay_console(replay));
    investigation_lens(investigation)->describe_input(replay_machine(replay), info);
    json_add_number(info, "draws", gereplay_draw_count(replay));
    json_add_number(info, "frames", gereplay_frame_count(replay));

    BufferDescription frame;
    if (investigation_frame(investigation, &frame, error)) {
        add_buffer_members(json_add(info, "display", cJSON_CreateObject()), &frame);
    } else if (investigation->display != nullptr) {
        return false;
    }
    add_buffers(info, &survey.buffers);
    add_features(info, survey.features);
    return true;
}
