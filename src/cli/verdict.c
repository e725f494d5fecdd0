#include "cli/verdict.h"

#include "base/file.h"
#include "base/numbers.h"
#include "cli/terminal.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LABEL_BYTES = 32,
    STATUS_COLUMNS = sizeof "missing",
    CHANGE_COLUMNS = sizeof "better",
    MAX_NAME_COLUMNS = 60,
    MAX_HARMLESS_ROWS = 20, /* those that do not fail the run; the report has them all */
    TOTALS_BYTES = 256,
    FEATURES_BYTES = 1024,
    SUSPECTS_IN_VERDICT = 5,
    SUSPECTS_IN_TABLE = 1,
};

typedef struct {
    const Result *result;
    bool fails;
} Row;

static const char *input_name(const Result *result)
{
    return file_is_standard_stream(result->input) ? "standard input" : result->input;
}

static Colour colour_of(const Result *result, bool fails)
{
    if (fails) {
        return COLOUR_RED;
    }
    return result->status == STATUS_EXACT || result->status == STATUS_PASS ? COLOUR_GREEN : COLOUR_YELLOW;
}

void print_warnings(const Result *result)
{
    for (size_t i = 0; i < result->warning_count; i++) {
        say(COLOUR_YELLOW, "warning: ", "%s: %s", input_name(result), result->warnings[i]);
    }
}

/* Such as "lighting, specular". */
static const char *list_features(FeatureSet features, char text[FEATURES_BYTES])
{
    text[0] = '\0';
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const size_t length = strlen(text);
        if (has_feature(features, feature)) {
            (void)snprintf(text + length, FEATURES_BYTES - length, "%s%s", length > 0 ? ", " : "",
                           feature_name(feature));
        }
    }
    return text;
}

static void print_blame(const Blame *blame, uint32_t most_suspects)
{
    char features[FEATURES_BYTES];
    if (blame == nullptr) {
        return;
    }
    if (blame->count == 0) {
        say(COLOUR_NONE, "", "  no draw has a part in the differing pixels");
    }
    for (uint32_t i = 0; i < min_u32(blame->count, most_suspects); i++) {
        const Suspect *const suspect = &blame->suspects[i];
        say(COLOUR_NONE, "", "  suspect: draw %u, with %u differing pixel%s (%.0f%% of its own)",
            suspect->draw, suspect->pixels, suspect->pixels == 1 ? "" : "s", 100 * suspect->share);
    }
    if (blame->features != 0) {
        say(COLOUR_NONE, "", "  unlike innocent draws, the suspects use: %s",
            list_features(blame->features, features));
    }
}

void print_verdict(const Result *result)
{
    char label[LABEL_BYTES];
    char description[RESULT_DESCRIPTION_BYTES];
    (void)snprintf(label, sizeof label, "%s%s%s: ", status_name(result->status),
                   result->change != CHANGE_NO_BASELINE ? ", " : "", change_name(result->change));
    say(colour_of(result, result_fails(result, false)), label, "%s against %s: %s", input_name(result),
        result->reference, result_describe(result, description));
    print_blame(result->blame, SUSPECTS_IN_VERDICT);
}

static int worst_first(const void *first, const void *second)
{
    static const int gravity[STATUS_COUNT] = {
        [STATUS_ERROR] = 5, [STATUS_FAIL] = 4, [STATUS_MISSING] = 3, [STATUS_UPDATED] = 2, [STATUS_PASS] = 1,
    };
    const Row *const a = first;
    const Row *const b = second;
    if (a->fails != b->fails) {
        return a->fails ? -1 : 1;
    }
    if (a->result->status != b->result->status) {
        return gravity[b->result->status] - gravity[a->result->status];
    }
    if (a->result->picture.metrics.mse != b->result->picture.metrics.mse) {
        return a->result->picture.metrics.mse > b->result->picture.metrics.mse ? -1 : 1;
    }
    return a->result < b->result ? -1 : 1;
}

static void print_row(Row row, int name_columns)
{
    const Result *const result = row.result;
    char label[LABEL_BYTES];
    char description[RESULT_DESCRIPTION_BYTES];
    (void)snprintf(label, sizeof label, "%-*s%-*s", STATUS_COLUMNS, status_name(result->status),
                   result->change != CHANGE_NO_BASELINE ? CHANGE_COLUMNS : 0, change_name(result->change));
    say(colour_of(result, row.fails), label, "%-*s  %s", name_columns, result->name,
        result_describe(result, description));
    print_blame(result->blame, SUSPECTS_IN_TABLE);
}

static void print_table(const Report *report)
{
    Row *const rows = calloc(report->count + 1, sizeof *rows);
    if (rows == nullptr) {
        return;
    }
    size_t count = 0;
    size_t shown = MAX_HARMLESS_ROWS;
    uint32_t name_columns = 0;
    for (size_t i = 0; i < report->count; i++) {
        const Result *const result = &report->results[i];
        if (result->status != STATUS_EXACT || result->change == CHANGE_BETTER) {
            rows[count] = (Row){result, result_fails(result, report->allow_missing)};
            shown += rows[count++].fails;
            name_columns = max_u32(name_columns, (uint32_t)strnlen(result->name, MAX_NAME_COLUMNS));
        }
    }
    qsort(rows, count, sizeof *rows, worst_first);
    for (size_t i = 0; i < count && i < shown; i++) {
        print_row(rows[i], (int)name_columns);
    }
    if (count > shown) {
        say(COLOUR_NONE, "", "and %zu more that do not fail the run", count - shown);
    }
    free(rows);
}

static void append_total(char totals[TOTALS_BYTES], size_t count, const char *what)
{
    const size_t length = strlen(totals);
    if (count > 0) {
        (void)snprintf(totals + length, TOTALS_BYTES - length, "%s%zu %s", length > 0 ? ", " : "", count,
                       what);
    }
}

void print_batch_verdict(const Report *report)
{
    size_t by_change[CHANGE_NEW + 1] = {};
    bool fails = false;
    for (size_t i = 0; i < report->count; i++) {
        print_warnings(&report->results[i]);
        by_change[report->results[i].change]++;
        fails = fails || result_fails(&report->results[i], report->allow_missing);
    }
    print_table(report);

    const Summary summary = report_summary(report);
    char statuses[TOTALS_BYTES] = "";
    char changes[TOTALS_BYTES] = "";
    for (Status status = 0; status < STATUS_COUNT; status++) {
        append_total(statuses, summary.by_status[status], status_name(status));
    }
    for (Change change = CHANGE_SAME; change <= CHANGE_NEW; change++) {
        append_total(changes, by_change[change], change_name(change));
    }
    say(fails ? COLOUR_RED : COLOUR_GREEN, fails ? "failed: " : "passed: ", "%s (%zu in all)%s%s", statuses,
        report->count, changes[0] != '\0' ? "; since the baseline, " : "", changes);
}

void print_frames_written(const Report *report, const char *folder)
{
    const size_t errors = report_summary(report).by_status[STATUS_ERROR];
    for (size_t i = 0; i < report->count; i++) {
        char description[RESULT_DESCRIPTION_BYTES];
        print_warnings(&report->results[i]);
        if (report->results[i].status == STATUS_ERROR) {
            say_error(result_describe(&report->results[i], description));
        }
    }
    if (folder != nullptr) {
        say(COLOUR_NONE, "", "wrote %zu of %zu frames to %s", report->count - errors, report->count, folder);
    }
}
