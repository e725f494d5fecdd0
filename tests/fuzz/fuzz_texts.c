/* Every parser of text is given the same input. */
#include "compare/probes.h"
#include "fuzz/fuzz.h"
#include "report/baseline.h"

static void parse_probes(ByteSpan text)
{
    Error error = {0};
    ProbeList probes = {0};
    if (explained(probes_parse(text, &probes, &error), &error)) {
        for (size_t i = 1; i < probes.count; i++) {
            require(probes.items[i - 1].draw <= probes.items[i].draw, "probes are sorted by draw");
        }
    }
    probes_free(&probes);
}

static void parse_baseline(ByteSpan text)
{
    Error error = {0};
    Baseline baseline;
    if (explained(baseline_parse(text, &baseline, &error), &error)) {
        Result result = {.name = "demo", .status = STATUS_FAIL, .has_picture = true, .has_depth = true};
        require(baseline_apply(&baseline, true, &(Report){.results = &result, .count = 1}, &error) &&
                    result.change != CHANGE_NO_BASELINE,
                "a baseline judges every result");
    }
    baseline_free(&baseline);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    parse_probes((ByteSpan){data, size});
    parse_baseline((ByteSpan){data, size});
    return 0;
}
