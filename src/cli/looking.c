#include "cli/looking.h"

#include "base/text.h"
#include "cli/album.h"
#include "cli/terminal.h"
#include "inspect/listing.h"
#include "inspect/look.h"

#include <stdlib.h>

/* ---- --info ---- */

static void add_users_text(cJSON *object, const char *key, const char *text)
{
    char *const valid = text_as_utf8(text);
    json_add(object, key, cJSON_CreateString(valid));
    free(valid);
}

static cJSON *start_info(const Result *result)
{
    cJSON *const info = cJSON_CreateObject();
    add_users_text(info, "name", result->name);
    add_users_text(info, "input", result->input);
    return info;
}

static bool describe_subject(Subject *subject, const Result *result, ByteBuffer *line, Error *error)
{
    cJSON *const info = start_info(result);
    if (subject->replay == nullptr) {
        json_add_number(info, "width", subject->frame.width);
        json_add_number(info, "height", subject->frame.height);
    }
    const bool done = subject->replay == nullptr || look_at_info(&subject->investigation, info, error);
    Listing listing = {};
    listing_add_line(&listing, info);
    return listing_end(&listing, done, subject->name, line, error);
}

bool take_info(Subject *subject, Result *result, Error *error)
{
    return !option_given(subject->options, OPTION_INFO) ||
           describe_subject(subject, result, &result->info, error);
}

bool print_batch_info(const Report *report, Error *error)
{
    Listing listing = {};
    for (const Result *result = report->results; result < report->results + report->count; result++) {
        if (result->status == STATUS_ERROR) {
            cJSON *const info = start_info(result);
            add_users_text(info, "error", result->error != nullptr ? result->error : "out of memory");
            listing_add_line(&listing, info);
        } else if (result->info.data != nullptr) {
            listing_add_text(&listing, (const char *)result->info.data, result->info.size);
        }
    }
    ByteBuffer text;
    return listing_end(&listing, true, "--info", &text, error) && outputs_add("-", text, OUTPUT_PLAIN, error);
}

/* ---- Standard output ---- */

/* No more than one of these options is given. */
static bool make_text(Subject *subject, const Result *result, ByteBuffer *text, Error *error)
{
    const Options *const options = subject->options;
    Investigation *const investigation = &subject->investigation;
    if (option_given(options, OPTION_DRAWS)) {
        return look_at_draws(investigation, text, error);
    }
    if (option_given(options, OPTION_COMMANDS)) {
        return look_at_commands(investigation, text, error);
    }
    if (option_given(options, OPTION_STATE)) {
        return look_at_state(investigation, options->state, text, error);
    }
    if (option_given(options, OPTION_PIXEL)) {
        return look_at_pixel(investigation, options->pixel.x, options->pixel.y, text, error);
    }
    return describe_subject(subject, result, text, error);
}

static bool print_text(Subject *subject, const Result *result, Error *error)
{
    const Options *const options = subject->options;
    if (option_with_trait(options, PRINTS) == nullptr &&
        option_with_trait(options, WRITES | NAMES_FOLDER | COMPARES) != nullptr) {
        return true;
    }
    ByteBuffer text;
    return make_text(subject, result, &text, error) && outputs_add("-", text, OUTPUT_PLAIN, error);
}

/* ---- Folders of pictures ---- */

static bool save_textures(Subject *subject, Error *error)
{
    Album album = {.folder = subject->options->given[OPTION_TEXTURES]};
    char *const index_path = text_format("%s/index.json", album.folder);
    ByteBuffer index;
    const bool done =
        index_path != nullptr
            ? look_at_textures(&subject->investigation, (PictureSink){&album, album_add}, &index, error) &&
                  outputs_add(index_path, index, OUTPUT_IN_TREE, error)
            : error_set(error, "out of memory");
    free(index_path);
    return album_end(&album, done, error);
}

static bool save_draw_images(Subject *subject, Error *error)
{
    Album album = {.folder = subject->options->given[OPTION_DRAW_IMAGES]};
    const bool done = look_at_draw_images(&subject->investigation, (PictureSink){&album, album_add},
                                          option_given(subject->options, OPTION_ALPHA), error);
    if (done && album.total == 0) {
        say(COLOUR_YELLOW, "note: ", "%s: no draw changed the picture, so --draw-images has none to write",
            subject->name);
    }
    return album_end(&album, done, error);
}

static bool save_frame_at_sync(Subject *subject, Album *album, uint32_t sync, Error *error)
{
    if (deadline_passed(subject->deadline)) {
        return error_set(error, "%s: timed out at frame %u; raise --timeout", subject->name, sync);
    }
    if (!gereplay_run_to_frame(subject->replay, sync, error)) {
        return false;
    }
    BufferDescription frame;
    Error no_picture;
    if (!investigation_lens(&subject->investigation)
             ->describe_frame(replay_machine(subject->replay), nullptr, &frame, &no_picture)) {
        say(COLOUR_YELLOW, "note: ", "%s: frame %u is left out: %s", subject->name, sync, no_picture.message);
        return true;
    }
    char name[sizeof "frame-4294967295.png"];
    (void)snprintf(name, sizeof name, "frame-%05u.png", sync);
    const bool saved =
        subject_take_frame(subject, error) &&
        album_add(album, name, &subject->frame, option_given(subject->options, OPTION_ALPHA), error);
    gereplay_picture_free(&subject->frame);
    return saved;
}

/* The first is always asked for, so that a dump with no syncs says so. */
static bool save_every_frame(Subject *subject, Error *error)
{
    Album album = {.folder = subject->options->given[OPTION_FRAMES]};
    const uint32_t count = gereplay_frame_count(subject->replay);
    bool done = true;
    for (uint32_t sync = 0; done && (sync == 0 || sync < count); sync++) {
        done = save_frame_at_sync(subject, &album, sync, error);
    }
    return album_end(&album, done, error);
}

bool look_into_subject(Subject *subject, const Result *result, Error *error)
{
    const double start = clock_seconds();
    const bool printed = print_text(subject, result, error);
    subject->timings.replay_seconds += clock_seconds() - start;
    return printed && (!option_given(subject->options, OPTION_TEXTURES) || save_textures(subject, error)) &&
           (!option_given(subject->options, OPTION_DRAW_IMAGES) || save_draw_images(subject, error)) &&
           (!option_given(subject->options, OPTION_FRAMES) || save_every_frame(subject, error));
}
