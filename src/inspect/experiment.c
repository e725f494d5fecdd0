/* Reading the text of an experiment. */
#include "inspect/experiment.h"

#include "base/array.h"
#include "base/numbers.h"
#include "base/text.h"

#include <stdio.h>

/* "A", "A-B", or "A-" for all from A on. Only the dump can say whether it has those draws. */
static bool parse_range(const char *text, size_t length, DrawRange *range)
{
    char first[SETTING_PART_BYTES];
    if (length >= sizeof first) {
        return false;
    }
    memcpy(first, text, length);
    first[length] = '\0';
    char *const dash = strchr(first, '-');
    const char *const last = dash != nullptr ? dash + 1 : first;
    if (dash != nullptr) {
        *dash = '\0';
    }
    range->last = ALL_DRAWS.last;
    return text_to_u32(first, 10, &range->first) && (*last == '\0' || text_to_u32(last, 10, &range->last));
}

static int by_first(const void *a, const void *b)
{
    const uint32_t first = ((const DrawRange *)a)->first;
    const uint32_t second = ((const DrawRange *)b)->first;
    return (first > second) - (first < second);
}

/* A range that runs backwards is left for investigation_begin to refuse. */
static void merge_ranges(DrawRanges *ranges)
{
    qsort(ranges->items, ranges->count, sizeof *ranges->items, by_first);
    size_t kept = 1;
    for (size_t i = 1; i < ranges->count; i++) {
        const DrawRange next = ranges->items[i];
        DrawRange *const previous = &ranges->items[kept - 1];
        if (next.first <= previous->last && next.first <= next.last) {
            previous->last = max_u32(previous->last, next.last);
        } else {
            ranges->items[kept++] = next;
        }
    }
    ranges->count = kept;
}

bool draw_ranges_parse(const char *text, const char *option, DrawRanges *ranges, Error *error)
{
    size_t parts = 1;
    for (const char *comma = strchr(text, ','); comma != nullptr; comma = strchr(comma + 1, ',')) {
        parts++;
    }
    DrawRange *const grown = realloc(ranges->items, (ranges->count + parts) * sizeof *grown);
    if (grown == nullptr) {
        return error_set(error, "out of memory");
    }
    ranges->items = grown;
    for (const char *part = text; parts > 0; parts--, part += strcspn(part, ",") + 1) {
        if (!parse_range(part, strcspn(part, ","), &grown[ranges->count++])) {
            return error_set(error, "%s takes draws counted from 1, such as 5 or 10-20,31, not \"%s\"",
                             option, text);
        }
    }
    merge_ranges(ranges);
    return true;
}

bool experiment_parse_setting(const char *text, Experiment *experiment, Error *error)
{
    Setting setting = {.draws = ALL_DRAWS};
    int used = 0;
    const bool is_whole = sscanf(text, "%47[^=]=%47[^@]%n", setting.name, setting.value, &used) == 2;
    const char *const rest = text + used;
    if (!is_whole ||
        (*rest != '\0' && (*rest != '@' || !parse_range(rest + 1, strlen(rest + 1), &setting.draws)))) {
        return error_set(error, "--set takes REG=VALUE or REG=VALUE@A-B, such as FGE=0@10-20, not \"%s\"",
                         text);
    }
    Setting *const grown = array_make_room(experiment->settings, experiment->setting_count, sizeof *grown);
    if (grown == nullptr) {
        return error_set(error, "out of memory");
    }
    experiment->settings = grown;
    grown[experiment->setting_count++] = setting;
    return true;
}

void experiment_free(Experiment *experiment)
{
    free(experiment->only.items);
    free(experiment->skip.items);
    free(experiment->settings);
    *experiment = (Experiment){};
}

static int against_range(const void *key, const void *item)
{
    const uint32_t draw = *(const uint32_t *)key;
    const DrawRange *const range = item;
    return (draw > range->last) - (draw < range->first);
}

static bool ranges_have(const DrawRanges *ranges, uint32_t draw)
{
    return ranges->count > 0 &&
           bsearch(&draw, ranges->items, ranges->count, sizeof *ranges->items, against_range) != nullptr;
}

bool experiment_keeps_draw(const Experiment *experiment, uint32_t draw)
{
    return (experiment->only.count == 0 || ranges_have(&experiment->only, draw)) &&
           !ranges_have(&experiment->skip, draw);
}
