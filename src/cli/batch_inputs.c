#include "cli/batch_inputs.h"

#include "base/text.h"
#include "cli/outputs.h"

#include <errno.h>
#include <sys/stat.h>

PairingRule batch_pairing_rule(const Options *options)
{
    return (PairingRule){
        .folder = options->given[OPTION_EXPECTED],
        .suffix = options->given[OPTION_SUFFIX],
        .ignore_depth = option_given(options, OPTION_NO_DEPTH),
    };
}

static bool is_wanted(const Input *input, const void *context)
{
    const Options *const options = context;
    const PairingRule rule = batch_pairing_rule(options);
    const char *const filter = options->given[OPTION_FILTER];
    const bool may_hide_inputs = input->fault != nullptr && path_is_folder(input->path);
    return (filter == nullptr || may_hide_inputs || text_contains(input->path, filter)) &&
           !(options->compares && input_is_named_as_reference(input, &rule));
}

/* Inputs that the filter leaves out are protected too, and so are their references. */
static bool protect_input(const Input *input, const Options *options, Error *error)
{
    const PairingRule rule = {.folder = options->given[OPTION_EXPECTED]};
    References references;
    Error reported_later;
    references_find(input, &rule, &references, &reported_later);
    const bool kept = outputs_protect(input->path, error) && outputs_protect(references.picture, error) &&
                      outputs_protect(references.depth, error) && outputs_protect(references.probes, error);
    references_free(&references);
    return kept;
}

static bool check_expected_folder(const Options *options, Error *error)
{
    const char *const folder = options->given[OPTION_EXPECTED];
    const char *const output = options->given[OPTION_OUTPUT];
    struct stat expected;
    struct stat written;
    if (folder == nullptr) {
        return true;
    }
    if (stat(folder, &expected) != 0) {
        return (errno == ENOENT && option_given(options, OPTION_UPDATE)) ||
               error_set(error, "%s: cannot read the folder of references: %s", folder, strerror(errno));
    }
    if (output != nullptr && stat(output, &written) == 0 && written.st_dev == expected.st_dev &&
        written.st_ino == expected.st_ino) {
        return error_set(error, "%s: -o would write among the references; --update rewrites those", output);
    }
    return S_ISDIR(expected.st_mode) ||
           error_set(error, "%s: --expected needs a folder; --compare takes one picture", folder);
}

static bool are_folders_of_pictures(const Options *options, const InputList *inputs)
{
    for (size_t i = 0; i < options->input_count; i++) {
        if (!path_is_folder(options->inputs[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < inputs->count; i++) {
        if (!inputs->items[i].is_picture) {
            return false;
        }
    }
    return true;
}

static bool has_reference(const Options *options, const Input *input)
{
    const PairingRule rule = batch_pairing_rule(options);
    References references;
    Error ignored;
    const bool found = references_find(input, &rule, &references, &ignored) && references.picture != nullptr;
    references_free(&references);
    return found;
}

/* Pictures come from a renderer under test, and one that has crashed must not pass by writing fewer. A frame
 * whose reference has gone too was removed on purpose. */
static bool add_lost_pictures(const Options *options, const Baseline *baseline, InputList *inputs,
                              Error *error)
{
    const size_t found_count = inputs->count;
    for (size_t i = 0; i < baseline->count; i++) {
        const char *const name = baseline_name(baseline, i);
        if (inputs_have_name(&(InputList){inputs->items, found_count}, name)) {
            continue;
        }
        if (!inputs_add_lost_picture(inputs, options->inputs[0], name, error)) {
            return false;
        }
        const Input *const lost = &inputs->items[inputs->count - 1];
        if (!is_wanted(lost, options) || !has_reference(options, lost)) {
            inputs_drop_last(inputs);
        }
    }
    return inputs_sort(inputs, error);
}

bool batch_find_inputs(const Options *options, const Baseline *baseline, InputList *inputs, Error *error)
{
    if (!check_expected_folder(options, error)) {
        return false;
    }
    for (size_t i = 0; i < options->input_count; i++) {
        const size_t count_before = inputs->count;
        if (!inputs_add(inputs, options->inputs[i], FIND_DUMPS_OR_PICTURES, error)) {
            return false;
        }
        if (inputs->count == count_before) {
            return error_set(
                error, "%s: the folder has no dumps (.ppdmp, .zip, .psxgpu) and no pictures (.png, .bmp)",
                options->inputs[i]);
        }
    }
    for (size_t i = 0; i < inputs->count && option_with_trait(options, WRITES) != nullptr; i++) {
        if (!protect_input(&inputs->items[i], options, error)) {
            return false;
        }
    }
    inputs_keep_if(inputs, is_wanted, options);
    if (inputs->count == 0 && option_given(options, OPTION_FILTER)) {
        return error_set(error, "no input's path contains \"%s\"", options->given[OPTION_FILTER]);
    }
    if (inputs->count == 0) {
        return error_set(error, "%s: there are only references here, and nothing to compare with them",
                         options->inputs[0]);
    }
    return inputs_sort(inputs, error) && (baseline->count == 0 || !are_folders_of_pictures(options, inputs) ||
                                          add_lost_pictures(options, baseline, inputs, error));
}

bool batch_find_references(const Options *options, InputList *inputs, References *references, Error *error)
{
    const PairingRule rule = batch_pairing_rule(options);
    for (size_t i = 0; i < inputs->count; i++) {
        Input *const input = &inputs->items[i];
        Error fault;
        if (input->fault == nullptr && !references_find(input, &rule, &references[i], &fault)) {
            input->fault = strdup(fault.message);
            if (input->fault == nullptr) {
                return error_set(error, "out of memory");
            }
        }
        if (rule.suffix != nullptr && !outputs_protect(references[i].picture, error)) {
            return false;
        }
    }
    return true;
}
