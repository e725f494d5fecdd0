#include "replay/psp/machine.h"

#include "replay/psp/draw_count.h"

#include <stdlib.h>

static bool copy_initial_vram(const GereplayOptions *options, PspInput *input, Error *error)
{
    if (options->initial_vram_size != VRAM_BYTES) {
        return error_set(error, "the VRAM to start from has %zu bytes, but a PSP's has %d",
                         options->initial_vram_size, VRAM_BYTES);
    }
    input->initial_vram = malloc(VRAM_BYTES);
    if (input->initial_vram == nullptr) {
        return error_set(error, "not enough memory for the VRAM to start from");
    }
    memcpy(input->initial_vram, options->initial_vram, VRAM_BYTES);
    return true;
}

bool psp_input_load(ByteSpan file, const GereplayOptions *options, PspInput *input, Error *error)
{
    *input = (PspInput){.is_list = options->input == GEREPLAY_INPUT_PSP_LIST,
                        .timeout_seconds = options->timeout_seconds};
    if (input->is_list && ppdmp_recognises(file)) {
        return error_set(error, "this is a frame dump, not an image of main RAM; leave out --psp-list");
    }
    const bool loaded = input->is_list ? ram_image_load(file, options->list_address, &input->image, error)
                                       : ppdmp_load(file, MEMORY_PADDING, &input->dump, error);
    if (!loaded || (options->initial_vram != nullptr && !copy_initial_vram(options, input, error))) {
        psp_input_free(input);
        return false;
    }
    input->config =
        (GeConfig){options->cpu, options->texture_cache_lines, {input->dump.data, input->dump.data_size}};
    return true;
}

void psp_input_free(PspInput *input)
{
    ppdmp_free(&input->dump);
    ram_image_free(&input->image);
    free(input->initial_vram);
    *input = (PspInput){};
}

static bool start_list(PspMachine *machine)
{
    if (machine->walker == nullptr) {
        machine->walker = malloc(sizeof *machine->walker);
    }
    uint8_t *const ram = memory_ram(ge_memory(machine->ge));
    if (machine->walker == nullptr || ram == nullptr) {
        return false;
    }
    ram_image_copy(&machine->input.image, ram);
    list_start(machine->walker, machine->input.image.list_address);
    return true;
}

bool psp_start(PspMachine *machine, Error *error)
{
    if (machine->is_started) {
        return true;
    }
    if (machine->ge == nullptr) {
        machine->ge = ge_create(&machine->input.config);
    }
    if (machine->ge == nullptr || (machine->input.is_list && !start_list(machine))) {
        return error_set(error, "not enough memory to replay it");
    }
    machine->is_started = true;
    bool loaded = true;
    if (machine->input.initial_vram != nullptr) {
        ge_observe(machine->ge, nullptr); /* it is there before the replay begins */
        ge_enter(machine->ge, (Deadline){});
        ge_write_vram(machine->ge, VRAM_ADDRESS, (ByteSpan){machine->input.initial_vram, VRAM_BYTES});
        loaded = ge_leave(machine->ge, error);
    }
    ge_observe(machine->ge, machine->observer);
    return loaded;
}

bool psp_run(PspMachine *machine, Stop stop, Error *error)
{
    if (stop.at_frame != NO_STOP) {
        return error_set(error, "a PSP input holds one frame; --frame and --frames are for PS1 dumps");
    }
    if (!psp_start(machine, error)) {
        return false;
    }
    if (machine->is_finished || ge_draw_count(machine->ge) >= stop.after_draw) {
        return true;
    }
    Run run = {machine->ge,
               stop.after_draw,
               {.deadline = stop.deadline},
               machine->last_target,
               error,
               machine->observer != nullptr || tap_is_used(&machine->tap) ? &machine->tap : nullptr};
    ge_enter(machine->ge, stop.deadline);
    const RunStatus status = machine->input.is_list
                                 ? list_run(machine->walker, &run)
                                 : player_run(&machine->player, &machine->input.dump, &run);
    machine->last_target = run.last_target;
    if (!ge_leave(machine->ge, error) || status == RUN_FAILED) {
        return false;
    }
    machine->is_finished = status == RUN_FINISHED;
    return !run.pace.expired || error_set(error, "the time is up");
}

void psp_rewind(PspMachine *machine)
{
    if (machine->is_started) {
        ge_reset(machine->ge);
        player_rewind(&machine->player);
    }
    machine->is_started = false;
    machine->is_finished = false;
    machine->tap.coming_draw = 0;
    machine->last_target = (GereplayDisplay){};
}

Progress psp_progress(const PspMachine *machine)
{
    return (Progress){machine->is_started ? ge_draw_count(machine->ge) : 0, machine->is_finished ? 1 : 0,
                      machine->is_finished};
}

/* A list's path depends on what the GE computes, so a second machine has to run it. If the list
 * fails, this gives the draws before the fault. */
static uint32_t count_list_draws(const PspInput *input)
{
    PspMachine scout = {.input = *input};
    Error ignored;
    psp_run(&scout, (Stop){NO_STOP, NO_STOP, deadline_in(input->timeout_seconds)}, &ignored);
    const uint32_t draws = psp_progress(&scout).draws;
    psp_release(&scout);
    return draws;
}

Progress psp_totals(const PspMachine *machine)
{
    if (machine->is_finished) {
        return psp_progress(machine);
    }
    const PspInput *const input = &machine->input;
    return (Progress){input->is_list ? count_list_draws(input) : count_draws(&input->dump), 1, true};
}

void psp_release(PspMachine *machine)
{
    if (machine->ge != nullptr) {
        ge_destroy(machine->ge);
        player_rewind(&machine->player);
    }
    free(machine->walker);
}
