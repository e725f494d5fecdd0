#include "report/result.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *status_name(Status status)
{
    static const char *const names[STATUS_COUNT] = {"exact", "pass", "fail", "missing", "updated", "error"};
    return names[status];
}

const char *change_name(Change change)
{
    static const char *const names[] = {"", "same", "better", "worse", "new"};
    return names[change];
}

void result_free(Result *result)
{
    for (size_t i = 0; i < result->warning_count; i++) {
        free(result->warnings[i]);
    }
    free((void *)result->warnings);
    free(result->error);
    free(result->info.data);
    free(result->blame);
    probes_free(&result->probes.failures);
    *result = (Result){};
}

double result_mse(const Result *result)
{
    return round(result->picture.metrics.mse * 1e6) / 1e6;
}

bool result_fails(const Result *result, bool allow_missing)
{
    if (result->status == STATUS_ERROR) {
        return true;
    }
    if (result->status == STATUS_MISSING && allow_missing) {
        return false;
    }
    if (result->change != CHANGE_NO_BASELINE) {
        return result->change == CHANGE_WORSE;
    }
    return result->status == STATUS_FAIL || result->status == STATUS_MISSING;
}

[[gnu::format(printf, 2, 3)]]
static void append(char *buffer, const char *format, ...)
{
    const size_t length = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(buffer + length, RESULT_DESCRIPTION_BYTES - length, format, arguments);
    va_end(arguments);
}

static const char *separator(const char *buffer)
{
    return buffer[0] == '\0' ? "" : "; ";
}

static void describe_pixels(uint32_t count, uint32_t max_difference, char *buffer)
{
    append(buffer, count == 1 ? "%u pixel differs by %u" : "%u pixels differ by up to %u", count,
           max_difference);
}

static void describe_picture(const GereplayComparison *metrics, char *buffer)
{
    if (metrics->bit_exact) {
        append(buffer, "every pixel matches");
    } else if (metrics->max_difference == 0) {
        append(buffer, "alpha differs in %u of the pixels", metrics->differing_pixels);
    } else {
        append(buffer, "MSE %.6f, ", metrics->mse);
        describe_pixels(metrics->differing_pixels, metrics->max_difference, buffer);
        append(buffer, " at %u,%u", metrics->worst_x, metrics->worst_y);
    }
}

const char *result_describe(const Result *result, char buffer[RESULT_DESCRIPTION_BYTES])
{
    if (result->status == STATUS_ERROR) {
        return result->error != nullptr ? result->error : "out of memory";
    }
    buffer[0] = '\0';
    if (result->has_picture) {
        describe_picture(&result->picture.metrics, buffer);
    }
    if (result->has_depth && result->depth.differing_pixels == 0) {
        append(buffer, "%sdepth matches", separator(buffer));
    } else if (result->has_depth) {
        append(buffer, "%sdepth: ", separator(buffer));
        describe_pixels(result->depth.differing_pixels, result->depth.max_difference, buffer);
    }
    const ProbeList *const failures = &result->probes.failures;
    if (result->has_probes) {
        append(buffer, "%s%zu of %zu probes hold", separator(buffer), result->probes.total - failures->count,
               result->probes.total);
    }
    if (failures->count > 0) {
        append(buffer, ", the first failure after draw %u", failures->items[0].draw);
    }
    if (buffer[0] == '\0') {
        return result->status == STATUS_UPDATED ? "new reference" : "no reference";
    }
    return buffer;
}

Summary report_summary(const Report *report)
{
    Summary summary = {};
    for (size_t i = 0; i < report->count; i++) {
        summary.by_status[report->results[i].status]++;
    }
    return summary;
}
