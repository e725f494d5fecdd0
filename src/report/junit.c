#include "report/junit.h"

#include "base/text.h"
#include "base/text_stream.h"

#include <stdlib.h>

typedef enum {
    OUTCOME_PASSED,
    OUTCOME_FAILURE,
    OUTCOME_ERROR,
    OUTCOME_SKIPPED,
    OUTCOME_COUNT,
} Outcome;

static Outcome outcome_of(const Result *result, bool allow_missing)
{
    if (result_fails(result, allow_missing)) {
        return result->status == STATUS_ERROR ? OUTCOME_ERROR : OUTCOME_FAILURE;
    }
    const bool excused = result->status == STATUS_MISSING || result->status == STATUS_FAIL;
    return excused ? OUTCOME_SKIPPED : OUTCOME_PASSED;
}

static bool write_escaped(FILE *stream, const char *before, const char *text, const char *after)
{
    char *const printable = text_as_printable(text);
    if (printable == nullptr) {
        return false;
    }
    fputs(before, stream);
    for (const char *character = printable; *character != '\0'; character++) {
        if (strchr("<>&\"", *character) != nullptr) {
            fprintf(stream, "&#%d;", *character);
        } else {
            fputc(*character, stream);
        }
    }
    fputs(after, stream);
    free(printable);
    return true;
}

static bool write_test(FILE *stream, const Result *result, Outcome outcome)
{
    static const char *const elements[OUTCOME_COUNT] = {nullptr, "failure", "error", "skipped"};
    bool written =
        write_escaped(stream, "    <testcase classname=\"gereplay\" name=\"", result->name, "\"") &&
        write_escaped(stream, " file=\"", result->input, "\">");
    if (outcome != OUTCOME_PASSED) {
        char buffer[RESULT_DESCRIPTION_BYTES];
        const char *const description = result_describe(result, buffer);
        fprintf(stream, "<%s", elements[outcome]);
        written = written && write_escaped(stream, " message=\"", description, "\">") &&
                  write_escaped(stream, "", description, "");
        fprintf(stream, "</%s>", elements[outcome]);
    }
    for (size_t i = 0; i < result->warning_count && written; i++) {
        written = write_escaped(stream, i == 0 ? "<system-err>" : "", result->warnings[i],
                                i + 1 == result->warning_count ? "</system-err>" : "\n");
    }
    fputs("</testcase>\n", stream);
    return written;
}

static void write_opening(FILE *stream, const char *start, const Report *report)
{
    size_t counts[OUTCOME_COUNT] = {};
    for (size_t i = 0; i < report->count; i++) {
        counts[outcome_of(&report->results[i], report->allow_missing)]++;
    }
    fprintf(stream, "%s name=\"gereplay\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
            start, report->count, counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR], counts[OUTCOME_SKIPPED]);
}

static bool write_report(FILE *stream, const void *subject)
{
    const Report *const report = subject;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", stream);
    write_opening(stream, "<testsuites", report);
    write_opening(stream, "  <testsuite", report);
    for (size_t i = 0; i < report->count; i++) {
        const Result *const result = &report->results[i];
        if (!write_test(stream, result, outcome_of(result, report->allow_missing))) {
            return false;
        }
    }
    fputs("  </testsuite>\n</testsuites>\n", stream);
    return true;
}

bool junit_report_render(const Report *report, ByteBuffer *text, Error *error)
{
    return text_stream_collect(write_report, report, text, error);
}
