#include "cli/run.h"

#include "base/clock.h"
#include "base/file.h"
#include "cli/outputs.h"
#include "report/json.h"
#include "report/junit.h"

#include <stdlib.h>

static bool protect_files_read(const Options *options, Error *error)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if ((option_table[id].traits & READS) != 0 && !outputs_protect(options->given[id], error)) {
            return false;
        }
    }
    return true;
}

static bool read_baseline(const char *path, Baseline *baseline, Error *error)
{
    ByteBuffer file;
    if (!file_read(path, &file, error)) {
        return false;
    }
    const bool parsed = baseline_parse((ByteSpan){file.data, file.size}, baseline, error);
    free(file.data);
    return parsed || error_prefix(error, path);
}

bool run_begin(const Options *options, Run *run, Error *error)
{
    *run = (Run){.options = options};
    if (option_given(options, OPTION_HTML)) {
        run->html = html_report_create();
        if (run->html == nullptr) {
            return error_set(error, "out of memory");
        }
    }
    const char *const vram = options->given[OPTION_VRAM_LOAD];
    const char *const baseline = options->given[OPTION_BASELINE];
    return outputs_begin(error) && protect_files_read(options, error) &&
           (vram == nullptr || file_read(vram, &run->initial_vram, error)) &&
           (baseline == nullptr || read_baseline(baseline, &run->baseline, error));
}

void run_end(Run *run)
{
    outputs_end();
    html_report_destroy(run->html);
    baseline_free(&run->baseline);
    free(run->initial_vram.data);
}

static bool add_html(const Run *run, const ByteBuffer *json, Error *error)
{
    ByteBuffer page;
    return html_report_render(run->html, (const char *)json->data, &page, error) &&
           outputs_add(run->options->given[OPTION_HTML], page, OUTPUT_PLAIN, error);
}

static bool add_junit(const char *path, const Report *report, Error *error)
{
    ByteBuffer xml;
    return junit_report_render(report, &xml, error) && outputs_add(path, xml, OUTPUT_PLAIN, error);
}

static bool add_reports(const Run *run, Report *report, Error *error)
{
    const Options *const options = run->options;
    const char *const json_path = options_report_path(options);
    const char *const junit_path = options->given[OPTION_JUNIT];
    ByteBuffer json = {};
    const bool added =
        (!option_given(options, OPTION_BASELINE) ||
         baseline_apply(&run->baseline, !options_have_limit(options), report, error)) &&
        json_report_render(report, &json, error) &&
        (json_path == nullptr || outputs_add_copy(json_path, (ByteSpan){json.data, json.size}, error)) &&
        (run->html == nullptr || add_html(run, &json, error)) &&
        (junit_path == nullptr || add_junit(junit_path, report, error));
    free(json.data);
    return added;
}

bool run_publish(Run *run, Report *report, Error *error)
{
    const double start = clock_seconds();
    const bool published = (!run->options->compares || outputs_failed() || add_reports(run, report, error)) &&
                           outputs_commit(error);
    run->timings.output_seconds += clock_seconds() - start;
    return published;
}

ExitCode exit_code_of(const Report *report)
{
    ExitCode code = EXIT_PASSED;
    for (size_t i = 0; i < report->count; i++) {
        if (report->results[i].status == STATUS_ERROR) {
            return EXIT_ERROR;
        }
        if (result_fails(&report->results[i], report->allow_missing)) {
            code = EXIT_FAILED;
        }
    }
    return code;
}
