#include "compare/pairing.h"

#include "base/bytes.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    MAX_LISTED_CANDIDATES = 12,
};

/* In order of preference. */
static const char *const picture_endings[] = {"-psp.png", ".png", "-soft.png", ".bmp", nullptr};
static const char *const depth_endings[] = {"-psp-depth.bin", "-depth.bin", nullptr};
static const char *const probes_endings[] = {".probes.tsv", nullptr};

static char *reference_stem(const Input *input, const PairingRule *rule)
{
    char *const stem =
        rule->folder == nullptr
            ? path_without_extensions(input->path)
            : text_format("%s%s%s", rule->folder, text_ends_with(rule->folder, "/") ? "" : "/", input->name);
    if (stem == nullptr || rule->suffix == nullptr) {
        return stem;
    }
    char *const with_suffix = text_format("%s-%s", stem, rule->suffix);
    free(stem);
    return with_suffix;
}

/* A broken link or a closed folder is an error, so that a later choice never stands in for it. */
static bool check_candidate(const char *path, bool *exists, Error *error)
{
    struct stat status;
    *exists = lstat(path, &status) == 0;
    if (!*exists && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG)) {
        return true;
    }
    if (stat(path, &status) != 0) {
        return error_set(error, "%s: cannot read: %s", path, strerror(errno));
    }
    return S_ISREG(status.st_mode) || error_set(error, "%s: cannot read: it is not a regular file", path);
}

/* `except` is a path that does not count, or nullptr. */
static bool find_first(const char *stem, const char *const *endings, const char *except, char **found,
                       Error *error)
{
    for (; *endings != nullptr; endings++) {
        char *const path = text_format("%s%s", stem, *endings);
        if (path == nullptr) {
            return error_set(error, "out of memory");
        }
        bool exists = false;
        const bool usable =
            (except != nullptr && strcmp(path, except) == 0) || check_candidate(path, &exists, error);
        if (exists || !usable) {
            *found = path;
            return usable;
        }
        free(path);
    }
    return true;
}

bool references_find(const Input *input, const PairingRule *rule, References *references, Error *error)
{
    static const char *const only_png[] = {".png", nullptr};
    *references = (References){};
    char *const stem = reference_stem(input, rule);
    if (stem == nullptr) {
        return error_set(error, "out of memory");
    }
    /* A picture is not its own reference. */
    const char *const except = rule->folder == nullptr ? input->path : nullptr;
    bool found = find_first(stem, rule->suffix != nullptr ? only_png : picture_endings, except,
                            &references->picture, error);
    if (found && rule->suffix == nullptr && !input->is_picture) {
        found = (rule->ignore_depth || find_first(stem, depth_endings, nullptr, &references->depth, error)) &&
                find_first(stem, probes_endings, nullptr, &references->probes, error);
    }
    free(stem);
    return found;
}

void references_free(References *references)
{
    free(references->picture);
    free(references->depth);
    free(references->probes);
    *references = (References){};
}

char *reference_path_for_new(const Input *input, const PairingRule *rule)
{
    char *const stem = reference_stem(input, rule);
    char *const path = stem != nullptr ? text_format("%s.png", stem) : nullptr;
    free(stem);
    return path;
}

bool reference_is_capture(const char *path)
{
    return text_ends_with(path, "-psp.png") || text_ends_with(path, "-psp.bmp") ||
           text_ends_with(path, "-psp-depth.bin");
}

/* The length of a name without "-SUFFIX", or its whole length if it does not end so. */
static size_t length_before_suffix(const char *name, const char *suffix)
{
    const size_t length = strlen(name);
    const size_t tail = strlen(suffix) + 1;
    return length > tail && name[length - tail] == '-' && text_ends_with(name, suffix) ? length - tail
                                                                                       : length;
}

static size_t length_before_usual_suffix(const char *name)
{
    const size_t length = length_before_suffix(name, "psp");
    return length < strlen(name) ? length : length_before_suffix(name, "soft");
}

bool input_is_named_as_reference(const Input *input, const PairingRule *rule)
{
    const size_t length = strlen(input->name);
    return input->is_picture && rule->folder == nullptr &&
           (length_before_usual_suffix(input->name) < length ||
            (rule->suffix != nullptr && length_before_suffix(input->name, rule->suffix) < length));
}

/* ---- From a reference back to its dump ---- */

/* Whether the first `length` bytes of the path end with `name`, in whole components. */
static bool path_ends_with(const char *path, size_t length, const char *name)
{
    const size_t name_length = strlen(name);
    if (length < name_length) {
        return false;
    }
    const char *const tail = path + length - name_length;
    return memcmp(tail, name, name_length) == 0 && (tail == path || tail[-1] == '/');
}

static bool stem_pairs_with(const char *stem, const char *name)
{
    return path_ends_with(stem, strlen(stem), name) ||
           path_ends_with(stem, length_before_usual_suffix(stem), name);
}

static bool pairs_by_name(const Input *input, const void *stem)
{
    return stem_pairs_with(stem, input->name);
}

static bool pairs_by_file_name(const Input *input, const void *stem)
{
    return stem_pairs_with(stem, text_file_name(input->name));
}

static bool find_candidates(const char *stem, InputList *candidates, Error *error)
{
    static const struct {
        bool from_reference; /* else from the current folder */
        const char *folder;
        InputSearch search;
        InputTest *pairs;
    } places[] = {
        {true, "", FIND_DUMPS_AT_TOP, pairs_by_name},     {true, "dumps", FIND_DUMPS, pairs_by_name},
        {false, "dumps", FIND_DUMPS, pairs_by_name},      {true, "../dumps", FIND_DUMPS, pairs_by_name},
        {false, "dumps", FIND_DUMPS, pairs_by_file_name}, {false, "", FIND_DUMPS_AT_TOP, nullptr},
    };
    bool searched = true;
    for (size_t i = 0; i < COUNT_OF(places) && candidates->count == 0 && searched; i++) {
        const int start_length = places[i].from_reference ? (int)(text_file_name(stem) - stem) : 0;
        const bool is_here = start_length == 0 && places[i].folder[0] == '\0';
        char *const folder = text_format("%.*s%s", start_length, stem, is_here ? "." : places[i].folder);
        searched = folder != nullptr
                       ? !path_is_folder(folder) || inputs_add(candidates, folder, places[i].search, error)
                       : error_set(error, "out of memory");
        if (searched && places[i].pairs != nullptr) {
            inputs_keep_if(candidates, places[i].pairs, stem);
        }
        free(folder);
    }
    return searched && inputs_sort(candidates, error);
}

static void list_candidates(const char *reference, const InputList *candidates, Error *error)
{
    if (candidates->count == 0) {
        error_set(error, "%s: no dump goes with it, beside it, in dumps/ or in this folder; name the dump",
                  reference);
        return;
    }
    error_set(error, "%s: %zu dumps could go with it; name one:", reference, candidates->count);
    for (size_t i = 0; i < candidates->count && i <= MAX_LISTED_CANDIDATES; i++) {
        const Error start = *error;
        error_set(error, "%s%s %s", start.message, i > 0 ? "," : "",
                  i < MAX_LISTED_CANDIDATES ? candidates->items[i].path : "...");
    }
}

char *dump_for_reference(const char *reference, Error *error)
{
    InputList candidates = {};
    char *const stem = path_without_extensions(reference);
    char *dump = nullptr;
    if (stem == nullptr) {
        error_set(error, "out of memory");
    } else if (find_candidates(stem, &candidates, error)) {
        if (candidates.count == 1) {
            dump = candidates.items[0].path;
            candidates.items[0].path = nullptr;
        } else {
            list_candidates(reference, &candidates, error);
        }
    }
    inputs_free(&candidates);
    free(stem);
    return dump;
}
