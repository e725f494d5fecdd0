#include "report/baseline.h"

#include "base/text.h"
#include "compare/text_file.h"
#include "report/json.h"

#include <cJSON.h>
#include <math.h>
#include <stdlib.h>

/* Measurements, not statuses, are compared, so that the two runs may have had different limits. For each,
 * more is worse, and NaN means that it was not taken. */
typedef struct {
    Status status;
    double mse;
    double differing_pixels;
    double differing_depths;
    double failed_probes;
} Score;

struct BaselineEntry {
    char *name;
    Score score;
};

static const cJSON *field(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static double number_at(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(field(object, key));
}

static Status status_named(const char *name)
{
    Status status = 0;
    while (status < STATUS_COUNT && (name == nullptr || strcmp(name, status_name(status)) != 0)) {
        status++;
    }
    return status;
}

static Score score_of_json(const cJSON *result)
{
    const cJSON *const failures = field(field(result, "probes"), "failures");
    return (Score){
        .status = status_named(cJSON_GetStringValue(field(result, "status"))),
        .mse = number_at(result, "mse"),
        .differing_pixels = number_at(result, "differing_pixels"),
        .differing_depths = number_at(field(result, "depth"), "differing_pixels"),
        .failed_probes = failures != nullptr ? (double)cJSON_GetArraySize(failures) : NAN,
    };
}

static Score score_of_result(const Result *result, bool count_depth)
{
    return (Score){
        .status = result->status,
        .mse = result->has_picture ? result_mse(result) : NAN,
        .differing_pixels = result->has_picture ? (double)result->picture.metrics.differing_pixels : NAN,
        .differing_depths = result->has_depth && count_depth ? (double)result->depth.differing_pixels : NAN,
        .failed_probes = result->has_probes ? (double)result->probes.failures.count : NAN,
    };
}

static int by_name(const void *first, const void *second)
{
    return strcmp(((const BaselineEntry *)first)->name, ((const BaselineEntry *)second)->name);
}

static bool read_entries(const cJSON *report, Baseline *baseline, Error *error)
{
    const cJSON *const results = field(report, "results");
    if (number_at(report, "schema") != (double)REPORT_SCHEMA || !cJSON_IsArray(results)) {
        return error_set(error, "it is not a gereplay report with schema %d; --report writes one",
                         REPORT_SCHEMA);
    }
    baseline->entries = calloc((size_t)cJSON_GetArraySize(results) + 1, sizeof *baseline->entries);
    if (baseline->entries == nullptr) {
        return error_set(error, "out of memory");
    }
    for (const cJSON *result = results->child; result != nullptr; result = result->next) {
        const char *const name = cJSON_GetStringValue(field(result, "name"));
        const Score score = score_of_json(result);
        if (name == nullptr || score.status == STATUS_COUNT) {
            return error_set(error, "result %zu has no name or no known status", baseline->count + 1);
        }
        BaselineEntry *const entry = &baseline->entries[baseline->count++];
        *entry = (BaselineEntry){strdup(name), score};
        if (entry->name == nullptr) {
            return error_set(error, "out of memory");
        }
    }
    qsort(baseline->entries, baseline->count, sizeof *baseline->entries, by_name);
    return true;
}

bool baseline_parse(ByteSpan file, Baseline *baseline, Error *error)
{
    *baseline = (Baseline){};
    char *const text = text_file_decode(file, error);
    if (text == nullptr) {
        return false;
    }
    cJSON *const report = cJSON_ParseWithOpts(text, nullptr, true);
    free(text);
    const bool read = report != nullptr ? read_entries(report, baseline, error)
                                        : error_set(error, "it is not whole JSON; --report writes a report");
    cJSON_Delete(report);
    return read;
}

void baseline_free(Baseline *baseline)
{
    for (size_t i = 0; i < baseline->count; i++) {
        free(baseline->entries[i].name);
    }
    free(baseline->entries);
    *baseline = (Baseline){};
}

const char *baseline_name(const Baseline *baseline, size_t index)
{
    return baseline->entries[index].name;
}

/* An update left the references equal to the frame. */
static Score after_update(Score score)
{
    if (score.status == STATUS_UPDATED) {
        score.mse = score.differing_pixels = score.differing_depths = 0;
    }
    return score;
}

/* 1 if worse, -1 if better, and 0 if equal or not taken both times. */
static int trend(double before, double now)
{
    return (now > before) - (now < before);
}

static Change change_in_measurements(Score before, Score now)
{
    const int by_mse = trend(before.mse, now.mse);
    const int picture = by_mse != 0 ? by_mse : trend(before.differing_pixels, now.differing_pixels);
    const int depth = trend(before.differing_depths, now.differing_depths);
    const int probes = trend(before.failed_probes, now.failed_probes);
    const bool newly_fails = now.status == STATUS_FAIL && before.status != STATUS_FAIL;
    if (picture > 0 || depth > 0 || probes > 0) {
        return CHANGE_WORSE;
    }
    if (picture < 0 || depth < 0 || probes < 0) {
        return CHANGE_BETTER;
    }
    return newly_fails ? CHANGE_WORSE : CHANGE_SAME;
}

static Change change_between(Score before, Score now)
{
    if (now.status == STATUS_ERROR || now.status == STATUS_MISSING) {
        if (before.status == now.status) {
            return CHANGE_SAME;
        }
        return before.status == STATUS_ERROR ? CHANGE_BETTER : CHANGE_WORSE;
    }
    if (before.status == STATUS_ERROR) {
        return CHANGE_BETTER;
    }
    if (before.status == STATUS_MISSING) {
        return now.status == STATUS_FAIL ? CHANGE_NEW : CHANGE_BETTER;
    }
    return change_in_measurements(after_update(before), after_update(now));
}

bool baseline_apply(const Baseline *baseline, bool count_depth, Report *report, Error *error)
{
    for (size_t i = 0; i < report->count; i++) {
        Result *const result = &report->results[i];
        const BaselineEntry key = {.name = text_as_utf8(result->name)};
        if (key.name == nullptr) {
            return error_set(error, "out of memory");
        }
        const BaselineEntry *const entry =
            bsearch(&key, baseline->entries, baseline->count, sizeof key, by_name);
        result->change = entry == nullptr
                             ? CHANGE_NEW
                             : change_between(entry->score, score_of_result(result, count_depth));
        free(key.name);
    }
    return true;
}
