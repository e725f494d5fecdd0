/* The functions that add to a cJSON value return false when memory runs out, or if that value is nullptr. */
#include "report/json.h"

#include "base/text.h"
#include "base/text_stream.h"

#include <cJSON.h>
#include <math.h>
#include <stdlib.h>

enum {
    NUMBER_BYTES = 32,
};

static bool add_number(cJSON *object, const char *key, double number)
{
    return cJSON_AddNumberToObject(object, key, number) != nullptr;
}

static bool add_decimals(cJSON *object, const char *key, double number, int decimals)
{
    char digits[NUMBER_BYTES];
    (void)snprintf(digits, sizeof digits, "%.*f", decimals, number);
    return cJSON_AddRawToObject(object, key, digits) != nullptr;
}

static bool add_flag(cJSON *object, const char *key, bool flag)
{
    return cJSON_AddBoolToObject(object, key, flag) != nullptr;
}

static bool add_text(cJSON *object, const char *key, const char *text)
{
    char *const valid = text_as_utf8(text);
    const bool added = valid != nullptr && cJSON_AddStringToObject(object, key, valid) != nullptr;
    free(valid);
    return added;
}

/* Returns the item, or frees it and returns nullptr. */
static cJSON *append(cJSON *array, cJSON *item)
{
    if (!cJSON_AddItemToArray(array, item)) {
        cJSON_Delete(item);
        return nullptr;
    }
    return item;
}

static bool add_colour(cJSON *object, const char *key, const uint8_t *channels, uint32_t count)
{
    cJSON *const array = cJSON_AddArrayToObject(object, key);
    bool added = true;
    for (uint32_t i = 0; i < count && added; i++) {
        added = append(array, cJSON_CreateNumber(channels[i])) != nullptr;
    }
    return added;
}

static bool add_whereabouts(cJSON *object, const PictureComparison *picture)
{
    const GereplayComparison *const metrics = &picture->metrics;
    cJSON *const bounds = cJSON_AddObjectToObject(object, "bounds");
    cJSON *const worst = cJSON_AddObjectToObject(object, "worst_difference");
    return add_number(bounds, "x", metrics->bounds.x) && add_number(bounds, "y", metrics->bounds.y) &&
           add_number(bounds, "width", metrics->bounds.width) &&
           add_number(bounds, "height", metrics->bounds.height) && add_number(worst, "x", metrics->worst_x) &&
           add_number(worst, "y", metrics->worst_y) &&
           add_colour(worst, "actual", picture->worst_actual, picture->channels) &&
           add_colour(worst, "expected", picture->worst_expected, picture->channels);
}

static double peak_signal_to_noise_decibels(double mse)
{
    return 10 * log10(UINT8_MAX * UINT8_MAX / mse);
}

static bool add_picture(cJSON *object, const Result *result)
{
    const GereplayComparison *const metrics = &result->picture.metrics;
    return add_flag(object, "bit_exact", metrics->bit_exact) &&
           add_decimals(object, "mse", result_mse(result), 6) &&
           (metrics->mse == 0 ||
            add_decimals(object, "psnr", peak_signal_to_noise_decibels(metrics->mse), 2)) &&
           add_number(object, "differing_pixels", metrics->differing_pixels) &&
           add_number(object, "max_difference", metrics->max_difference) &&
           add_number(object, "area_pixels", metrics->area_pixels) &&
           add_number(object, "shifted_blocks", metrics->shifted_blocks) &&
           (metrics->bit_exact || add_whereabouts(object, &result->picture));
}

static bool add_depth(cJSON *object, const DepthComparison *comparison)
{
    cJSON *const depth = cJSON_AddObjectToObject(object, "depth");
    const bool exact = comparison->differing_pixels == 0;
    return add_flag(depth, "bit_exact", exact) &&
           add_number(depth, "differing_pixels", comparison->differing_pixels) &&
           (exact || add_number(depth, "max_difference", comparison->max_difference));
}

static bool add_probes(cJSON *object, const ProbeOutcome *outcome)
{
    cJSON *const probes = cJSON_AddObjectToObject(object, "probes");
    bool added = add_number(probes, "total", (double)outcome->total);
    cJSON *const failures = cJSON_AddArrayToObject(probes, "failures");
    for (size_t i = 0; i < outcome->failures.count && added; i++) {
        const Probe *const probe = &outcome->failures.items[i];
        cJSON *const failure = append(failures, cJSON_CreateObject());
        added = add_number(failure, "draw", probe->draw) && add_number(failure, "offset", probe->offset) &&
                add_number(failure, "actual", probe->actual) &&
                add_number(failure, "expected", probe->expected) && add_text(failure, "label", probe->label);
    }
    return added && failures != nullptr;
}

static bool add_features(cJSON *object, const char *key, FeatureSet features)
{
    cJSON *const names = cJSON_AddArrayToObject(object, key);
    bool added = names != nullptr;
    for (Feature feature = 0; feature < FEATURE_COUNT && added; feature++) {
        added = !has_feature(features, feature) ||
                append(names, cJSON_CreateString(feature_name(feature))) != nullptr;
    }
    return added;
}

static bool add_blame(cJSON *object, const Blame *blame)
{
    cJSON *const suspects = cJSON_AddArrayToObject(object, "blame");
    bool added = suspects != nullptr;
    for (uint32_t i = 0; i < blame->count && added; i++) {
        const Suspect *const suspect = &blame->suspects[i];
        cJSON *const entry = append(suspects, cJSON_CreateObject());
        added = add_number(entry, "draw", suspect->draw) && add_number(entry, "pixels", suspect->pixels) &&
                add_decimals(entry, "share", suspect->share, 4) &&
                add_features(entry, "features", suspect->features);
    }
    return added && add_features(object, "blame_features", blame->features);
}

static bool add_warnings(cJSON *object, const Result *result)
{
    cJSON *const warnings = cJSON_AddArrayToObject(object, "warnings");
    bool added = warnings != nullptr;
    for (size_t i = 0; i < result->warning_count && added; i++) {
        char *const valid = text_as_utf8(result->warnings[i]);
        added = valid != nullptr && append(warnings, cJSON_CreateString(valid)) != nullptr;
        free(valid);
    }
    return added;
}

static bool add_verdict(cJSON *object, const Result *result)
{
    char description[RESULT_DESCRIPTION_BYTES];
    char crc32[NUMBER_BYTES];
    (void)snprintf(crc32, sizeof crc32, "%08x", result->crc32);
    return add_text(object, "name", result->name) && add_text(object, "input", result->input) &&
           (result->reference == nullptr || add_text(object, "reference", result->reference)) &&
           add_text(object, "status", status_name(result->status)) &&
           (result->change == CHANGE_NO_BASELINE ||
            add_text(object, "change", change_name(result->change))) &&
           (result->status != STATUS_ERROR ||
            add_text(object, "error", result_describe(result, description))) &&
           (!result->has_crc32 || add_text(object, "crc32", crc32));
}

static bool add_result(cJSON *object, const Result *result)
{
    return add_verdict(object, result) && (!result->has_picture || add_picture(object, result)) &&
           (!result->has_depth || add_depth(object, &result->depth)) &&
           (!result->has_probes || add_probes(object, &result->probes)) &&
           (result->blame == nullptr || add_blame(object, result->blame)) && add_warnings(object, result);
}

/* Each result is built and printed by itself, so that a large batch never exists as one tree. */
static bool write_result(FILE *stream, const Result *result)
{
    cJSON *const object = cJSON_CreateObject();
    char *const line = add_result(object, result) ? cJSON_PrintUnformatted(object) : nullptr;
    const bool written = line != nullptr && fputs(line, stream) >= 0;
    cJSON_free(line);
    cJSON_Delete(object);
    return written;
}

static bool write_report(FILE *stream, const void *subject)
{
    const Report *const report = subject;
    const Summary summary = report_summary(report);
    fprintf(stream, "{\n  \"schema\": %d,\n  \"summary\": {\"total\": %zu", REPORT_SCHEMA, report->count);
    for (Status status = 0; status < STATUS_COUNT; status++) {
        fprintf(stream, ", \"%s\": %zu", status_name(status), summary.by_status[status]);
    }
    fputs("},\n  \"results\": [", stream);
    for (size_t i = 0; i < report->count; i++) {
        fputs(i == 0 ? "\n    " : ",\n    ", stream);
        if (!write_result(stream, &report->results[i])) {
            return false;
        }
    }
    fputs("\n  ]\n}\n", stream);
    return true;
}

bool json_report_render(const Report *report, ByteBuffer *text, Error *error)
{
    return text_stream_collect(write_report, report, text, error);
}
