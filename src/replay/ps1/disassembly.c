/* Settings are decoded by carrying the command out on a copy, so a line shows what the GPU makes of it. */
#include "replay/ps1/disassembly.h"

#include "ps1/describe.h"
#include "ps1/draw.h"
#include "replay/ps1/console.h"

enum {
    RGB_MASK = 0xFFFFFF,
};

static void add_setting(CommandLine *line, const Ps1Gpu *gpu, Ps1Action action, uint32_t word)
{
    Ps1Settings set = gpu->settings;
    ps1_change_setting(&set, gpu->version, action, word);
    if (action == PS1_DRAW_MODE) {
        command_line_add(line,
                         " page=%d,%d texels=%s blend=%s dithers=%d draws_to_shown_field=%d flips=%d,%d",
                         set.page.x, set.page.y, ps1_depth_name(set.page.depth), ps1_blend_name(set.blend),
                         set.dithers, set.draws_to_shown_field, set.flips_x, set.flips_y);
    } else if (action == PS1_TEXTURE_WINDOW) {
        command_line_add(line, " mask=0x%02X,0x%02X offset=%d,%d", set.window_u.mask, set.window_v.mask,
                         set.window_u.offset, set.window_v.offset);
    } else if (action == PS1_AREA_TOP_LEFT) {
        command_line_add(line, " left=%d top=%d", set.left, set.top);
    } else if (action == PS1_AREA_BOTTOM_RIGHT) {
        command_line_add(line, " right=%d bottom=%d", set.right, set.bottom);
    } else if (action == PS1_DRAWING_OFFSET) {
        command_line_add(line, " offset=%d,%d", set.offset_x, set.offset_y);
    } else if (action == PS1_MASK_SETTING) {
        command_line_add(line, " sets_mask=%d checks_mask=%d", set.sets_mask, set.checks_mask);
    }
}

static void add_display(CommandLine *line, const Ps1Gpu *gpu, Ps1Action action, uint32_t word)
{
    Ps1Display set = gpu->display;
    ps1_display_change(&set, action, word);
    if (action == PS1_DISPLAY_OFF) {
        command_line_add(line, " off=%d", set.is_off);
    } else if (action == PS1_DISPLAY_START) {
        command_line_add(line, " start=%d,%d", set.start_x, set.start_y);
    } else if (action == PS1_HORIZONTAL_RANGE) {
        command_line_add(line, " first_clock=%d end_clock=%d", set.first_clock, set.end_clock);
    } else if (action == PS1_VERTICAL_RANGE) {
        command_line_add(line, " first_line=%d end_line=%d", set.first_line, set.end_line);
    } else if (action == PS1_DISPLAY_MODE) {
        command_line_add(line, " clocks_per_pixel=%d pal=%d 24_bit=%d interlaced=%d", set.clocks_per_pixel,
                         set.is_pal, set.is_24_bit, set.weaves_fields);
    }
}

/* As they were sent, before the GPU drops any bits. */
static void add_halves(CommandLine *line, const char *name, uint32_t word)
{
    command_line_add(line, " %s=%d,%d", name, ps1_field(word, 0, 15), ps1_field(word, 16, 31));
}

static void add_transfer(CommandLine *line, Ps1Action action, const uint32_t *words, uint32_t count)
{
    if (action == PS1_FILL) {
        command_line_add(line, " colour=0x%06X", words[0] & RGB_MASK);
    }
    if (action == PS1_COPY || action == PS1_READ_BACK) {
        add_halves(line, "from", words[1]);
    }
    if (action != PS1_READ_BACK) {
        add_halves(line, "to", words[count - 2]);
    }
    add_halves(line, "size", words[count - 1]);
}

static void add_draw_word(CommandLine *line, const Ps1Gathering *gathering, uint32_t index)
{
    const uint32_t word = gathering->words[index];
    switch (ps1_word_role(gathering, index)) {
    case PS1_WORD_COLOUR:
        command_line_add(line, " colour=0x%06X", word & RGB_MASK);
        break;
    case PS1_WORD_POSITION:
        command_line_add(line, " at=%d,%d", ps1_coordinate(ps1_field(word, 0, 10)),
                         ps1_coordinate(ps1_field(word, 16, 26)));
        break;
    case PS1_WORD_TEXTURE:
        command_line_add(line, " uv=%d,%d", ps1_field(word, 0, 7), ps1_field(word, 8, 15));
        break;
    case PS1_WORD_SIZE:
        add_halves(line, "size", word);
        break;
    case PS1_WORD_END:
        command_line_add(line, " end");
        break;
    }
}

static void add_draw(CommandLine *line, const Ps1Gathering *gathering)
{
    const Ps1Action shape = gathering->command->action;
    const uint32_t first = gathering->words[0];
    if (!gathering->has_acted) {
        const Ps1SharedState state = ps1_shared_state(gathering);
        command_line_add(line, " %s%s", ps1_shape_name(shape, first),
                         (first & PS1_FLAG_SEMI_TRANSPARENT) != 0 ? " semi-transparent" : "");
        if (gathering->count > 2 && ps1_word_role(gathering, 2) == PS1_WORD_TEXTURE) {
            command_line_add(line, "%s palette=0x%04X", (first & PS1_FLAG_RAW_TEXTURE) != 0 ? " raw" : "",
                             state.palette);
        }
        if (shape == PS1_POLYGON && (first & PS1_FLAG_TEXTURED) != 0) {
            command_line_add(line, " page=0x%04X", state.page);
        }
    }
    for (uint32_t index = gathering->step_start; index < gathering->count; index++) {
        add_draw_word(line, gathering, index);
    }
}

static void heard(void *context, Ps1Port port, const uint32_t *words, uint32_t count, bool continues)
{
    const CommandSink *const sink = context;
    const Ps1Gpu *const gpu = &((const Ps1Machine *)sink->machine)->player->gpu;
    const Ps1Command *const command = continues ? gpu->gathering.command : ps1_command(port, words[0]);
    const Ps1Action action = command->action;
    const bool is_draw = action >= PS1_POLYGON && action <= PS1_RECTANGLE;
    CommandLine line = {};
    command_line_add(&line, "GP%d %08X  %s", port == PS1_GP1, words[0], continues ? "..." : command->name);
    if (is_draw) {
        add_draw(&line, &gpu->gathering);
    } else if (action >= PS1_FILL && action <= PS1_READ_BACK) {
        add_transfer(&line, action, words, count);
    } else {
        (port == PS1_GP0 ? add_setting : add_display)(&line, gpu, action, words[0]);
    }
    sink->take(sink->context, &line, is_draw && !continues);
}

void ps1_list_commands(void *machine, CommandSink *sink)
{
    ((Ps1Machine *)machine)->player->gpu.listener = (Ps1Listener){sink, sink != nullptr ? heard : nullptr};
}
