#include "compare/inputs.h"

#include "base/array.h"
#include "base/bytes.h"
#include "base/text.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

static const char *const dump_endings[] = {".ppdmp", ".zip", ".psxgpu", ".psxgpu.zst", ".psxgpu.xz", nullptr};
static const char *const picture_endings[] = {".png", ".bmp", nullptr};
static const char *const extensions[] = {".ppdmp", ".zip", ".psxgpu", ".zst", ".xz", ".png", ".bmp", nullptr};

/* The length of the ending that the text has, or 0. */
static size_t ending_length(const char *text, const char *const *endings)
{
    for (; *endings != nullptr; endings++) {
        if (text_ends_with(text, *endings)) {
            return strlen(*endings);
        }
    }
    return 0;
}

char *path_without_extensions(const char *path)
{
    char *const stem = strdup(path);
    while (stem != nullptr) {
        const size_t length = ending_length(stem, extensions);
        if (length == 0 || length == strlen(text_file_name(stem))) {
            break;
        }
        stem[strlen(stem) - length] = '\0';
    }
    return stem;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void input_free(Input *input)
{
    free(input->path);
    free(input->name);
    free(input->fault);
}

static bool append(InputList *inputs, const char *path, const char *below, const char *cause)
{
    Input *const items = array_make_room(inputs->items, inputs->count, sizeof *items);
    if (items == nullptr) {
        return false;
    }
    inputs->items = items;
    Input *const input = &items[inputs->count++];
    *input = (Input){
        .path = strdup(path),
        .name = path_without_extensions(below),
        .fault = cause != nullptr ? text_format("%s: cannot read: %s", path, cause) : nullptr,
        .is_picture = ending_length(path, picture_endings) > 0,
    };
    return input->path != nullptr && input->name != nullptr && (cause == nullptr || input->fault != nullptr);
}

/* nullptr if the entry can be read. Opening a pipe could wait for ever. */
static const char *cause_of_fault(const FTSENT *entry)
{
    switch (entry->fts_info) {
    case FTS_F:
        return nullptr;
    case FTS_DC:
        return "it is a link that leads back to a folder above it";
    case FTS_SLNONE:
        return "it is a link that leads to no file";
    case FTS_DEFAULT:
        return "it is not a regular file";
    default:
        return strerror(entry->fts_errno);
    }
}

static bool is_input(const FTSENT *entry)
{
    const bool named_as_input = ending_length(entry->fts_name, dump_endings) > 0 ||
                                ending_length(entry->fts_name, picture_endings) > 0;
    switch (entry->fts_info) {
    case FTS_D:
    case FTS_DP:
        return false;
    case FTS_F:
    case FTS_DEFAULT:
        return named_as_input;
    case FTS_SLNONE: /* with no extension, it may have led to a folder */
        return named_as_input || strchr(entry->fts_name, '.') == nullptr;
    default: /* it may hide dumps */
        return true;
    }
}

static bool is_not_picture(const Input *input, [[maybe_unused]] const void *context)
{
    return !input->is_picture;
}

static bool walk_folder(InputList *found, const char *folder, InputSearch search, bool *has_dump)
{
    char *const roots[] = {(char *)folder, nullptr};
    FTS *const walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, nullptr);
    bool added = walk != nullptr;
    while (added) {
        errno = 0;
        FTSENT *const entry = fts_read(walk);
        if (entry == nullptr) {
            added = errno == 0 || append(found, folder, folder, strerror(errno));
            break;
        }
        const bool is_root = entry->fts_level == FTS_ROOTLEVEL;
        const bool too_deep = search == FIND_DUMPS_AT_TOP && entry->fts_info == FTS_D;
        if (!is_root && (entry->fts_name[0] == '.' || too_deep)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (is_input(entry)) {
            const char *const below = is_root ? folder : entry->fts_path + strlen(folder);
            added = append(found, entry->fts_path, below + strspn(below, "/"), cause_of_fault(entry));
            *has_dump = *has_dump || ending_length(entry->fts_name, dump_endings) > 0;
        }
    }
    if (walk != nullptr) {
        fts_close(walk);
    }
    return added;
}

static bool add_folder(InputList *inputs, const char *folder, InputSearch search)
{
    const size_t start = inputs->count;
    bool has_dump = false;
    if (!walk_folder(inputs, folder, search, &has_dump)) {
        return false;
    }
    if (inputs->count > start && (has_dump || search != FIND_DUMPS_OR_PICTURES)) {
        InputList added = {inputs->items + start, inputs->count - start};
        inputs_keep_if(&added, is_not_picture, nullptr);
        inputs->count = start + added.count;
    }
    return true;
}

static bool add_file(InputList *inputs, const char *path)
{
    struct stat status;
    const bool is_special = strcmp(path, "-") != 0 && stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    return append(inputs, path, text_file_name(path), is_special ? "it is not a regular file" : nullptr);
}

bool inputs_add(InputList *inputs, const char *path, InputSearch search, Error *error)
{
    const bool added = path_is_folder(path) ? add_folder(inputs, path, search) : add_file(inputs, path);
    return added || error_set(error, "%s: out of memory", path);
}

bool inputs_add_lost_picture(InputList *inputs, const char *folder, const char *name, Error *error)
{
    char *const path = text_format("%s%s%s.png", folder, text_ends_with(folder, "/") ? "" : "/", name);
    const bool added =
        path != nullptr && append(inputs, path, name,
                                  "the baseline has this frame, but it is gone; if that is meant, remove its "
                                  "reference or write a new baseline");
    free(path);
    return added || error_set(error, "%s: out of memory", folder);
}

static int by_name_then_path(const void *first, const void *second)
{
    const Input *const a = first;
    const Input *const b = second;
    const int order = strcmp(a->name, b->name);
    return order != 0 ? order : strcmp(a->path, b->path);
}

static bool mark_namesake(Input *input, const Input *other)
{
    if (input->fault == nullptr) {
        const char *const advice = input->is_picture == other->is_picture
                                       ? "rename one of them"
                                       : "to compare them, put --compare before a picture, or --expected "
                                         "before a folder of them";
        input->fault = text_format("%s: it has the same name, \"%s\", as %s; %s", input->path, input->name,
                                   other->path, advice);
    }
    return input->fault != nullptr;
}

bool inputs_sort(InputList *inputs, Error *error)
{
    if (inputs->count > 1) {
        qsort(inputs->items, inputs->count, sizeof *inputs->items, by_name_then_path);
    }
    for (size_t i = 1; i < inputs->count; i++) {
        Input *const previous = &inputs->items[i - 1];
        Input *const input = &inputs->items[i];
        if (strcmp(previous->name, input->name) == 0 &&
            !(mark_namesake(previous, input) && mark_namesake(input, previous))) {
            return error_set(error, "out of memory");
        }
    }
    return true;
}

static int name_against_input(const void *name, const void *input)
{
    return strcmp(name, ((const Input *)input)->name);
}

bool inputs_have_name(const InputList *inputs, const char *name)
{
    return bsearch(name, inputs->items, inputs->count, sizeof *inputs->items, name_against_input) != nullptr;
}

void inputs_drop_last(InputList *inputs)
{
    input_free(&inputs->items[--inputs->count]);
}

void inputs_keep_if(InputList *inputs, InputTest *keep, const void *context)
{
    size_t kept = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        if (keep(&inputs->items[i], context)) {
            inputs->items[kept++] = inputs->items[i];
        } else {
            input_free(&inputs->items[i]);
        }
    }
    inputs->count = kept;
}

void inputs_free(InputList *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        input_free(&inputs->items[i]);
    }
    free(inputs->items);
    *inputs = (InputList){};
}
