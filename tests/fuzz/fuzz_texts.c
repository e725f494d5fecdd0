/* Every parser of text is given the same input. */
#include "cli/options.h"
#include "compare/probes.h"
#include "fuzz/fuzz.h"
#include "report/baseline.h"
#include "support/scene.h"

#include <stdlib.h>

static void parse_probes(ByteSpan text)
{
    Error error = {};
    ProbeList probes = {};
    if (explained(probes_parse(text, &probes, &error), &error)) {
        for (size_t i = 1; i < probes.count; i++) {
            require(probes.items[i - 1].draw <= probes.items[i].draw, "probes are sorted by draw");
        }
    }
    probes_free(&probes);
}

static void parse_baseline(ByteSpan text)
{
    Error error = {};
    Baseline baseline;
    if (explained(baseline_parse(text, &baseline, &error), &error)) {
        Result result = {.name = "demo", .status = STATUS_FAIL, .has_picture = true, .has_depth = true};
        require(baseline_apply(&baseline, true, &(Report){.results = &result, .count = 1}, &error) &&
                    result.change != CHANGE_NO_BASELINE,
                "a baseline judges every result");
    }
    baseline_free(&baseline);
}

static void parse_option_values(const char *text)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        Error error;
        Options options = {};
        options.given[id] = text;
        require(options_read_values(&options, &error) ||
                    strstr(error.message, option_table[id].name) != nullptr,
                "an error names the option");
    }
}

/* Only a console can read a register's name and value. */
static void apply_to_both_consoles(const Experiment *experiment)
{
    static const char ps1_dump[16] = "PSXGPUDUMPv1r1";
    Scene *const scene = scene_new();
    scene_point(scene, at(1, 1));
    const ByteBuffer psp_dump = scene_dump(scene);
    const ByteSpan dumps[] = {{psp_dump.data, psp_dump.size}, {(const uint8_t *)ps1_dump, sizeof ps1_dump}};
    for (size_t i = 0; i < COUNT_OF(dumps); i++) {
        Error error = {};
        Gereplay *const replay = gereplay_open_memory(dumps[i].data, dumps[i].size, "dump", nullptr, &error);
        Investigation investigation = {.replay = replay, .experiment = experiment};
        explained(investigation_begin(&investigation, &error), &error);
        gereplay_close(replay);
    }
    free(psp_dump.data);
    scene_free(scene);
}

static void parse_experiment(const char *text)
{
    Error error = {};
    Experiment experiment = {};
    if (explained(experiment_parse_setting(text, &experiment, &error), &error) ||
        explained(draw_ranges_parse(text, "--only", &experiment.only, &error), &error)) {
        apply_to_both_consoles(&experiment);
    }
    experiment_free(&experiment);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    parse_probes((ByteSpan){data, size});
    parse_baseline((ByteSpan){data, size});
    char *const text = strndup((const char *)data, size);
    parse_option_values(text);
    parse_experiment(text);
    free(text);
    return 0;
}
