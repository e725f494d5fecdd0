/* The PSP as a Console. */
#include "replay/psp/results.h"
#include "replay/psp/warnings.h"

#include <stdlib.h>

static void *open_machine(ByteSpan file, const GereplayOptions *options, Error *error)
{
    PspMachine *const machine = calloc(1, sizeof *machine);
    if (machine == nullptr) {
        error_set(error, "not enough memory");
        return nullptr;
    }
    if (!psp_input_load(file, options, &machine->input, error)) {
        free(machine);
        return nullptr;
    }
    return machine;
}

static void close_machine(void *opaque)
{
    PspMachine *const machine = opaque;
    psp_release(machine);
    psp_input_free(&machine->input);
    tap_free(&machine->tap);
    free(machine);
}

static void rewind_machine(void *machine)
{
    psp_rewind(machine);
}

static void observe(void *opaque, const Observer *observer)
{
    PspMachine *const machine = opaque;
    machine->observer = observer;
    if (machine->ge != nullptr) {
        ge_observe(machine->ge, observer);
    }
}

static bool run(void *machine, Stop stop, Error *error)
{
    return psp_run(machine, stop, error);
}

static Progress progress(const void *machine)
{
    return psp_progress(machine);
}

static Progress totals(void *machine)
{
    return psp_totals(machine);
}

static bool frame(void *opaque, const GereplayDisplay *display, GereplayPicture *picture, Error *error)
{
    PspMachine *const machine = opaque;
    machine->has_chosen_display = display != nullptr;
    if (display != nullptr) {
        machine->chosen_display = *display;
    }
    return psp_start(machine, error) && psp_frame(machine, display, picture, error);
}

static bool picture_for_reference(void *machine, const GereplayDisplay *display,
                                  [[maybe_unused]] GereplayPicture *reference, GereplayPicture *picture,
                                  Error *error)
{
    return frame(machine, display, picture, error);
}

static bool depth(void *machine, GereplayDepth *values, Error *error)
{
    return psp_start(machine, error) && psp_depth(machine, values, error);
}

static bool vram_picture(void *machine, GereplayPicture *picture, Error *error)
{
    return psp_start(machine, error) && psp_vram_picture(machine, picture, error);
}

/* nullptr when memory runs out. */
static const Memory *memory_of(PspMachine *machine)
{
    Error ignored;
    return psp_start(machine, &ignored) ? ge_memory(machine->ge) : nullptr;
}

static ByteSpan vram(void *machine)
{
    const Memory *const memory = memory_of(machine);
    return memory != nullptr ? (ByteSpan){memory->vram, VRAM_BYTES} : (ByteSpan){};
}

static uint8_t peek(void *machine, uint32_t offset)
{
    const Memory *const memory = memory_of(machine);
    return memory != nullptr
               ? memory->vram[memory_vram_offset(memory, VRAM_ADDRESS + offset % ALL_VIEWS_BYTES)]
               : 0;
}

static size_t warnings(void *opaque, GereplayWarning list[MAX_WARNINGS])
{
    const PspMachine *const machine = opaque;
    return machine->is_started ? psp_warnings(machine, list) : 0;
}

const Console psp_console = {
    .name = "psp",
    .lens = &psp_lens,
    .recognises = ppdmp_recognises,
    .open = open_machine,
    .close = close_machine,
    .rewind = rewind_machine,
    .observe = observe,
    .run = run,
    .progress = progress,
    .totals = totals,
    .frame = frame,
    .depth = depth,
    .vram = vram,
    .vram_picture = vram_picture,
    .peek = peek,
    .warnings = warnings,
    .picture_for_reference = picture_for_reference,
};
