/* The two ports: gathering words into commands, and handing each to its unit. */
#include "ps1/gpu.h"

#include "base/bytes.h"
#include "base/numbers.h"
#include "ps1/draw.h"
#include "ps1/rasteriser.h"
#include "ps1/transfer.h"

static void empty_caches(Ps1Gpu *gpu)
{
    ps1_palette_cache_empty(&gpu->palette_cache);
    ps1_texture_cache_empty(&gpu->texture_cache);
}

static void reset(Ps1Gpu *gpu)
{
    ps1_abandon_command(gpu);
    empty_caches(gpu);
    gpu->settings = (Ps1Settings){};
    ps1_texture_cache_select(&gpu->texture_cache, &gpu->settings.page);
    ps1_display_reset(&gpu->display);
}

void ps1_switch_on(Ps1Gpu *gpu, Ps1Version version, GereplayCpu cpu)
{
    gpu->rasteriser = CPU_PICK(cpu, ps1_rasteriser);
    gpu->version = version;
    gpu->last_draw = UINT32_MAX;
    reset(gpu);
}

void ps1_abandon_command(Ps1Gpu *gpu)
{
    ps1_finish_drawing(gpu);
    ps1_end_draw(gpu);
    gpu->gathering.command = nullptr;
    gpu->upload = (Ps1Upload){};
}

static void carry_out(Ps1Gpu *gpu, Ps1Action action, const uint32_t *words)
{
    switch (action) {
    case PS1_FILL:
        ps1_fill(gpu, words[0], words[1], words[2]);
        break;
    case PS1_COPY:
        ps1_copy(gpu, words[1], words[2], words[3]);
        break;
    case PS1_UPLOAD:
        ps1_begin_upload(gpu, words[1], words[2]);
        break;
    case PS1_READ_BACK:
        ps1_texture_cache_empty(&gpu->texture_cache);
        break;
    case PS1_CLEAR_CACHES:
        empty_caches(gpu);
        break;
    default:
        ps1_change_setting(&gpu->settings, gpu->version, action, words[0]);
        ps1_texture_cache_select(&gpu->texture_cache, &gpu->settings.page);
        break;
    }
}

/* Acts on the words gathered so far. Returns how many more the command needs for its next step. */
static uint32_t take_step(Ps1Gpu *gpu)
{
    const Ps1Action action = gpu->gathering.command->action;
    switch (action) {
    case PS1_POLYGON:
        return ps1_polygon_step(gpu);
    case PS1_LINE:
        return ps1_line_step(gpu);
    case PS1_RECTANGLE:
        ps1_draw_rectangle(gpu);
        return 0;
    default:
        ps1_finish_drawing(gpu);
        carry_out(gpu, action, gpu->gathering.words);
        return 0;
    }
}

static void tell_listener(const Ps1Gpu *gpu, Ps1Port port, const uint32_t *words, uint32_t count,
                          bool continues)
{
    if (gpu->listener.heard != nullptr) {
        gpu->listener.heard(gpu->listener.context, port, words, count, continues);
    }
}

static void begin_command(Ps1Gathering *gathering, uint32_t word)
{
    const Ps1Command *const command = ps1_command(PS1_GP0, word);
    gathering->command = command;
    gathering->count = 0;
    gathering->has_acted = false;
    gathering->needed = command->words != 0 ? command->words : ps1_first_step_words(command->action, word);
    gathering->step_start = 0;
}

/* Takes words up to the end of one step, and returns how many. */
static uint32_t gather(Ps1Gpu *gpu, const uint8_t *words, uint32_t count)
{
    Ps1Gathering *const gathering = &gpu->gathering;
    if (gathering->command == nullptr) {
        begin_command(gathering, read_u32(words));
    }
    const uint32_t taken = min_u32(count, gathering->needed - gathering->count);
    uint32_t *const room = &gathering->words[gathering->count];
    if (count >= PS1_MAX_COMMAND_WORDS) {
        memcpy(room, words, PS1_MAX_COMMAND_WORDS * sizeof *room); /* a fixed size needs no call */
    } else {
        memcpy(room, words, taken * sizeof *room);
    }
    gathering->count += taken;
    if (gathering->count < gathering->needed) {
        return taken;
    }

    tell_listener(gpu, PS1_GP0, &gathering->words[gathering->step_start],
                  gathering->count - gathering->step_start, gathering->has_acted);
    const uint32_t more = take_step(gpu);
    gathering->has_acted = true;
    gathering->step_start = gathering->count;
    gathering->needed = gathering->count + more;
    if (more == 0) {
        gathering->command = nullptr;
        ps1_end_draw(gpu);
    }
    return taken;
}

uint32_t ps1_write_gp0(Ps1Gpu *gpu, const uint8_t *words, uint32_t count)
{
    uint32_t taken = 0;
    while (taken < count && gpu->draws < gpu->last_draw) {
        const uint8_t *const next = words + taken * sizeof(uint32_t);
        taken += ps1_is_uploading(gpu) ? ps1_continue_upload(gpu, next, count - taken)
                                       : gather(gpu, next, count - taken);
    }
    return taken;
}

void ps1_write_gp1(Ps1Gpu *gpu, uint32_t word)
{
    tell_listener(gpu, PS1_GP1, &word, 1, false);
    const Ps1Action action = ps1_command(PS1_GP1, word)->action;
    if (action == PS1_RESET) {
        reset(gpu);
    } else if (action == PS1_ABANDON_COMMAND) {
        ps1_abandon_command(gpu);
        ps1_palette_cache_empty(&gpu->palette_cache);
    } else {
        ps1_display_change(&gpu->display, action, word);
    }
}

void ps1_vertical_sync(Ps1Gpu *gpu)
{
    gpu->field = gpu->display.weaves_fields ? gpu->field ^ 1 : 0;
}
