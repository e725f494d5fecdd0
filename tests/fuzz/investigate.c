/* The Investigate options, on whatever a replay target has made. */
#include "fuzz/fuzz.h"
#include "image/picture.h"
#include "inspect/blame.h"
#include "inspect/look.h"
#include "inspect/save.h"
#include "inspect/trim.h"

#include <stdlib.h>

static const GereplayRectangle AREA = {0, 0, 32, 32};

/* The reference differs from the frame along a diagonal. */
static void find_blame(Investigation *investigation)
{
    Error error = {};
    GereplayPicture actual = {};
    GereplayPicture expected = {};
    Blame blame;
    if (gereplay_frame(investigation->replay, nullptr, &actual, &error) &&
        gereplay_frame(investigation->replay, nullptr, &expected, &error)) {
        for (uint32_t i = 0; i < expected.width && i < expected.height; i++) {
            *picture_pixel(&expected, i, i) ^= 0x80;
        }
        if (explained(
                blame_find(investigation, &(Mismatch){&actual, &expected, false}, &blame, nullptr, &error),
                &error)) {
            require(blame.count <= MAX_SUSPECTS, "the suspects fit in their list");
        }
    }
    gereplay_picture_free(&actual);
    gereplay_picture_free(&expected);
}

static void save(Investigation *investigation, const GereplayRectangle *area)
{
    Error error = {};
    ByteBuffer file;
    if (save_dump_applies(investigation, &error) &&
        explained(save_dump(investigation, area, &file, &error), &error)) {
        free(file.data);
    }
}

static void save_whole(Investigation *investigation)
{
    save(investigation, nullptr);
}

static void trim_and_save(Investigation *investigation)
{
    Error error = {};
    Trim trim = {};
    if (explained(trim_to_area(investigation, AREA, &trim, &error), &error)) {
        require(trim.kept_draws <= trim.all_draws, "trimming adds no draws");
        save(investigation, &AREA);
    }
    trim_free(&trim);
}

static void free_text(bool made, const ByteBuffer *text, const Error *error)
{
    if (explained(made, error)) {
        free(text->data);
    }
}

static void list_draws(Investigation *investigation)
{
    Error error = {};
    ByteBuffer text;
    cJSON *const info = cJSON_CreateObject();
    explained(look_at_info(investigation, info, &error), &error);
    cJSON_Delete(info);
    free_text(look_at_draws(investigation, &text, &error), &text, &error);
    free_text(look_at_commands(investigation, &text, &error), &text, &error);
}

static void look_closely(Investigation *investigation)
{
    Error error = {};
    ByteBuffer text;
    free_text(look_at_state(investigation, 2, &text, &error), &text, &error);
    free_text(look_at_pixel(investigation, 8, 8, &text, &error), &text, &error);
}

static bool take_picture([[maybe_unused]] void *context, const char *name, const GereplayPicture *picture,
                         [[maybe_unused]] bool keep_alpha, Error *error)
{
    require(strchr(name, '/') == nullptr, "a picture's name stays in its folder");
    require(picture_check_size(picture->width, picture->height, error), "a picture can be saved");
    return true;
}

static void make_pictures(Investigation *investigation)
{
    const PictureSink sink = {nullptr, take_picture};
    Error error = {};
    ByteBuffer index;
    free_text(look_at_textures(investigation, sink, &index, &error), &index, &error);
    explained(look_at_draw_images(investigation, sink, false, &error), &error);
}

void investigate(Gereplay *replay, uint32_t way)
{
    static void (*const options[])(Investigation *) = {find_blame, save_whole,   trim_and_save,
                                                       list_draws, look_closely, make_pictures};
    static const GereplayDisplay start_of_vram = {0x04000000, 512, 3};
    static const Experiment no_experiment;
    const bool is_psp = strcmp(gereplay_console(replay), "psp") == 0;
    const uint32_t draw = way_draw(way);
    Investigation investigation = {.replay = replay,
                                   .experiment = &no_experiment,
                                   .display = is_psp && (way & WAY_OBSERVED) != 0 ? &start_of_vram : nullptr,
                                   .after_draw = (way & WAY_IN_TWO_STEPS) != 0 ? &draw : nullptr};
    Error error = {};
    gereplay_rewind(replay);
    if (explained(investigation_begin(&investigation, &error) && investigation_run(&investigation, &error),
                  &error)) {
        options[(way >> WAY_OPTION_SHIFT) % COUNT_OF(options)](&investigation);
    }
    replay_observe(replay, nullptr);
}
