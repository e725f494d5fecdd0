/* The PlayStation behind the console interface. */
#include "replay/ps1/console.h"

#include "base/numbers.h"
#include "base/pages.h"
#include "replay/ps1/pictures.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Opening ---- */

static bool check_options(const GereplayOptions *options, Error *error)
{
    if (options->texture_cache_lines) {
        return error_set(error, "the line-by-line texture cache is the PSP's and does not apply to a PS1, "
                                "whose own cache is always modelled");
    }
    if (options->initial_vram != nullptr && options->initial_vram_size != PS1_VRAM_BYTES) {
        return error_set(error, "a PS1 has %d bytes of VRAM, but the VRAM to start from has %zu",
                         PS1_VRAM_BYTES, options->initial_vram_size);
    }
    return true;
}

static bool allocate(Ps1Machine *machine, const GereplayOptions *options, Error *error)
{
    const bool keeps_last_sync = machine->input.dump.goes_on_after_last_sync;
    const bool has_initial_vram = options->initial_vram != nullptr;
    machine->player = pages_allocate(sizeof(Ps1Player), sizeof(Ps1Player));
    machine->last_sync_vram = keeps_last_sync ? malloc(PS1_VRAM_BYTES) : nullptr;
    machine->input.initial_vram = has_initial_vram ? malloc(PS1_VRAM_BYTES) : nullptr;
    if (machine->player == nullptr || (keeps_last_sync && machine->last_sync_vram == nullptr) ||
        (has_initial_vram && machine->input.initial_vram == nullptr)) {
        return error_set(error, "out of memory");
    }
    if (has_initial_vram) {
        memcpy(machine->input.initial_vram, options->initial_vram, PS1_VRAM_BYTES);
    }
    return true;
}

static void close_machine(void *context)
{
    Ps1Machine *const machine = context;
    psxgpu_close(&machine->input.dump);
    ps1_ordering_table_close(&machine->input.table);
    free(machine->input.initial_vram);
    free(machine->last_sync_vram);
    pages_free(machine->player, sizeof(Ps1Player));
    free(machine);
}

static bool open_input(Ps1Input *input, ByteSpan file, const GereplayOptions *options, Error *error)
{
    input->cpu = options->cpu;
    return options->input == GEREPLAY_INPUT_PS1_LIST
               ? ps1_ordering_table_open(&input->table, file, options->list_address, error)
               : psxgpu_open(&input->dump, file, error);
}

static void *open_machine(ByteSpan file, const GereplayOptions *options, Error *error)
{
    Ps1Machine *const machine = calloc(1, sizeof *machine);
    if (machine == nullptr) {
        error_set(error, "out of memory");
        return nullptr;
    }
    if (!check_options(options, error) || !open_input(&machine->input, file, options, error) ||
        !allocate(machine, options, error)) {
        close_machine(machine);
        return nullptr;
    }
    ps1_player_start(machine->player, &machine->input);
    return machine;
}

/* ---- Replaying ---- */

static void rewind_machine(void *context)
{
    Ps1Machine *const machine = context;
    Ps1Player *const player = machine->player;
    const Observer *const observer = player->gpu.observer;
    const Ps1Listener listener = player->gpu.listener;
    memset(player, 0, sizeof *player);
    ps1_player_start(player, &machine->input);
    player->gpu.observer = observer;
    player->gpu.listener = listener;
    machine->gave_black_frame = false;
}

static void observe(void *context, const Observer *observer)
{
    Ps1Gpu *const gpu = &((Ps1Machine *)context)->player->gpu;
    gpu->observer = observer;
    /* A sync can fall inside a draw, whose rest this observer has not asked to see. */
    if (gpu->draw.choice == DRAW_WATCHED) {
        gpu->draw.choice = DRAW_UNWATCHED;
    }
}

static bool timed_out(const Ps1Player *player, Error *error)
{
    return error_set(error, "timed out after %u draws", player->gpu.draws);
}

static bool run(void *context, Stop stop, Error *error)
{
    Ps1Machine *const machine = context;
    Ps1Player *const player = machine->player;
    machine->gave_black_frame = false;

    if (machine->last_sync_vram != nullptr && !ps1_is_past_last_frame(machine)) {
        Stop at_last_sync = stop;
        at_last_sync.at_frame = min_u32(stop.at_frame, machine->input.dump.sync_count - 1);
        ps1_player_run(player, at_last_sync);
        if (ps1_is_past_last_frame(machine)) {
            memcpy(machine->last_sync_vram, player->gpu.vram, PS1_VRAM_BYTES);
            machine->last_sync_view = ps1_display_view(&player->gpu.display);
        } else if (player->stopped == PS1_STOPPED_BETWEEN) {
            return timed_out(player, error);
        }
    }
    return ps1_player_run(player, stop) || timed_out(player, error);
}

static Progress progress_of(const Ps1Player *player)
{
    return (Progress){player->gpu.draws, player->frames, player->finished};
}

static Progress progress(const void *context)
{
    return progress_of(((const Ps1Machine *)context)->player);
}

/* A second GPU, which only counts, goes through the input. */
static Progress totals(void *context)
{
    Ps1Machine *const machine = context;
    if (machine->player->finished) {
        machine->totals = progress_of(machine->player);
    }
    Ps1Player *const counter = machine->totals.finished ? nullptr : pages_allocate(sizeof *counter, 0);
    if (counter != nullptr) {
        ps1_player_start(counter, &machine->input);
        counter->gpu.only_counts = true;
        ps1_player_run(counter, (Stop){.after_draw = NO_STOP, .at_frame = NO_STOP});
        machine->totals = progress_of(counter);
        pages_free(counter, sizeof *counter);
    }
    return machine->totals;
}

/* ---- Results ---- */

static bool depth([[maybe_unused]] void *context, [[maybe_unused]] GereplayDepth *values, Error *error)
{
    return error_set(error, "depth does not apply to a PS1, which has no depth buffer");
}

static ByteSpan vram(void *context)
{
    return (ByteSpan){(const uint8_t *)((Ps1Machine *)context)->player->gpu.vram, PS1_VRAM_BYTES};
}

static uint8_t peek(void *context, uint32_t offset)
{
    return vram(context).data[offset % PS1_VRAM_BYTES];
}

static size_t warnings(void *context, GereplayWarning found[MAX_WARNINGS])
{
    const Ps1Machine *const machine = context;
    const Ps1Input *const input = &machine->input;
    GereplayWarning *next = found;
    if (input->dump.cut_bytes > 0) {
        *next = (GereplayWarning){.name = "truncated"};
        snprintf(
            next->text, sizeof next->text,
            "truncated: the dump is cut short %zu bytes into a packet; only its whole packets are replayed",
            input->dump.cut_bytes);
        next++;
    }
    if (input->table.loops) {
        *next = (GereplayWarning){.name = "list-loop"};
        snprintf(
            next->text, sizeof next->text,
            "list-loop: the ordering table has a loop at 0x%06X; the replay stops before sending that node "
            "again, where a console would go on for ever",
            input->table.loop_address);
        next++;
    }
    if (machine->gave_black_frame) {
        *next++ = (GereplayWarning){.name = "display-off",
                                    .text = "display-off: the frame is black because the display is off; "
                                            "--vram-save vram.png shows what was drawn"};
    }
    return (size_t)(next - found);
}

const Console ps1_console = {
    .name = "ps1",
    .lens = &ps1_lens,
    .recognises = psxgpu_recognises,
    .open = open_machine,
    .close = close_machine,
    .rewind = rewind_machine,
    .observe = observe,
    .run = run,
    .progress = progress,
    .totals = totals,
    .frame = ps1_frame,
    .depth = depth,
    .vram = vram,
    .vram_picture = ps1_vram_picture,
    .peek = peek,
    .warnings = warnings,
    .picture_for_reference = ps1_picture_for_reference,
};
