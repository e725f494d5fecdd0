#include "cli/looking.h"

#include "base/text.h"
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
    if (subject->replay == NULL) {
        json_add_number(info, "width", subject->frame.width);
        json_add_number(info, "height", subject->frame.height);
    }
    const bool done = subject->replay == NULL || look_at_info(&subject->investigation, info, error);
    Listing listing = {0};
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
    Listing listing = {0};
    for (const Result *result = report->results; result < report->results + report->count; result++) {
        if (result->status == STATUS_ERROR) {
            cJSON *const info = start_info(result);
            add_users_text(info, "error", result->error != NULL ? result->error : "out of memory");
            listing_add_line(&listing, info);
        } else if (result->info.data != NULL) {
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
    if (option_with_trait(options, PRINTS) == NULL &&
        option_with_trait(options, WRITES | NAMES_FOLDER | COMPARES) != NULL) {
        return true;
    }
    ByteBuffer text;
    return make_text(subject, result, &text, error) && outputs_add("-", text, OUTPUT_PLAIN, error);
}

/* ---- Folders of pictures ---- */

typedef struct {
    const char *path;
    size_t pictures;
} Folder;

static bool save_picture(void *context, const char *name, const GereplayPicture *picture, bool keep_alpha,
                         Error *error)
{
    Folder *const folder = context;
    char *const path = text_format("%s/%s", folder->path, name);
    const bool saved = path != NULL ? outputs_add_picture(path, picture, keep_alpha, OUTPUT_IN_TREE, error)
                                    : error_set(error, "out of memory");
    free(path);
    folder->pictures++;
    return saved;
}

static bool save_textures(Subject *subject, Error *error)
{
    Folder folder = {subject->options->given[OPTION_TEXTURES], 0};
    char *const index_path = text_format("%s/index.json", folder.path);
    ByteBuffer index;
    const bool saved = index_path != NULL
                           ? look_at_textures(&subject->investigation, (PictureSink){&folder, save_picture},
                                              &index, error) &&
                                 outputs_add(index_path, index, OUTPUT_IN_TREE, error)
                           : error_set(error, "out of memory");
    free(index_path);
    return saved;
}

static bool save_draw_images(Subject *subject, Error *error)
{
    Folder folder = {subject->options->given[OPTION_DRAW_IMAGES], 0};
    if (!look_at_draw_images(&subject->investigation, (PictureSink){&folder, save_picture},
                             option_given(subject->options, OPTION_ALPHA), error)) {
        return false;
    }
    if (folder.pictures == 0) {
        say(COLOUR_YELLOW, "note: ", "%s: no draw changed the picture, so --draw-images has none to write",
            subject->name);
    }
    return true;
}

bool look_into_subject(Subject *subject, const Result *result, Error *error)
{
    const double start = clock_seconds();
    const bool printed = print_text(subject, result, error);
    subject->timings.replay_seconds += clock_seconds() - start;
    return printed && (!option_given(subject->options, OPTION_TEXTURES) || save_textures(subject, error)) &&
           (!option_given(subject->options, OPTION_DRAW_IMAGES) || save_draw_images(subject, error));
}
