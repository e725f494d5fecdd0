#include "replay/psp/player.h"

#include "ge/formats.h"
#include "replay/psp/draw_estimate.h"
#include "replay/psp/saved_state.h"

static GeAddress payload_address(const Record *record)
{
    return PAYLOAD_ADDRESS + record->offset;
}

static void point_texture(Player *player, Ge *ge, uint32_t level, GeAddress address, uint32_t buffer_width)
{
    player->levels[level] = (TextureLevelSource){address, buffer_width};
    ge_point_texture(ge, level, address, buffer_width & BUFFER_WIDTH_MASK);
}

/* ---- Commands ---- */

/* The addresses in these words lead into the game's memory, so only a new buffer width counts. */
static void play_texture_word(Player *player, Ge *ge, uint32_t word)
{
    const Command command = word_command(word);
    const uint32_t level = command % RECORD_TEXTURE_LEVELS;
    const uint32_t buffer_width = word & BUFFER_WIDTH_MASK;
    TextureLevelSource *const source = &player->levels[level];
    if (command < GE_TBW0 || buffer_width == source->buffer_width) {
        return;
    }
    if (source->address != 0) {
        point_texture(player, ge, level, source->address, buffer_width);
    } else {
        source->buffer_width = buffer_width;
        ge_command(ge, command_word(command, buffer_width));
    }
}

static RunStatus play_draw(Player *player, Run *run, uint32_t word)
{
    const bool copies_follow = player->record < player->plan.end_of_copies;
    if (copies_follow && !estimate_draw(player->areas, ge_registers(run->ge), word, player->vertices)) {
        return run_out_of_memory(run);
    }
    return run_draw_word(run, word);
}

/* From the player's next word up to `end`. */
static RunStatus play_words(Player *player, Run *run, const Record *record, uint32_t end)
{
    Ge *const ge = run->ge;
    const uint8_t *const words = record->payload.data;
    for (uint32_t i = player->word; i < end; i++) {
        const uint32_t word = run_word(run, read_u32(words + (size_t)i * 4));
        const Command command = word_command(word);
        if (is_draw_command(command)) {
            const RunStatus status = play_draw(player, run, word);
            if (status != RUN_GOING) {
                player->word = i + 1;
                return status;
            }
        } else if (command >= GE_TBP0 && command <= GE_TBW7) {
            play_texture_word(player, ge, word);
        } else {
            ge_command(ge, word);
        }
    }
    player->word = end;
    return RUN_GOING;
}

static RunStatus play_commands(Player *player, Run *run, const Record *record)
{
    const uint32_t count = (uint32_t)(record->payload.size / 4);
    RunStatus status = RUN_GOING;
    player->is_fresh = false;
    while (status == RUN_GOING && player->word < count) {
        const uint32_t words = min_u32(count - player->word, STEPS_BETWEEN_CHECKS);
        status = play_words(player, run, record, player->word + words);
        if (status == RUN_GOING) {
            status = run_step(run, words);
        }
    }
    return status;
}

/* ---- Data ---- */

/* The game loaded this palette from memory that the next load word will read. */
static void write_palette(Player *player, Run *run, ByteSpan bytes)
{
    const uint32_t address = player->palette_address;
    const MemoryArea area = memory_area(address);
    if (bytes.size == 0 || bytes.size > RAM_BYTES ||
        area != memory_area(address + (uint32_t)bytes.size - 1)) {
        return;
    }
    if (area == AREA_VRAM) {
        cpu_copy(&player->writes, run->ge, VRAM_ADDRESS + (address & VRAM_OFFSET_MASK), bytes);
    } else if (area != AREA_INVALID) {
        /* Queued draws may read this memory, and leaving draws them. A failure lasts, so it is not lost. */
        ge_leave(run->ge, run->error);
        memory_write(ge_memory(run->ge), address, bytes.data, (uint32_t)bytes.size);
        ge_enter(run->ge, run->pace.deadline);
    }
}

static void play_palette(Player *player, Run *run, const Record *record)
{
    if (player->palette_address != 0) {
        if ((player->palette_flags & RECORDED_TARGET) == 0) {
            write_palette(player, run, record->payload);
        }
        player->palette_address = 0;
    } else if (player->is_fresh) {
        /* The palette that the GE held when recording began. */
        const uint32_t blocks = (uint32_t)(record->payload.size / PALETTE_BLOCK_BYTES);
        ge_load_palette(run->ge, payload_address(record), field_of(blocks, FIELD_PALETTE_BLOCKS));
        player->is_fresh = false;
    } else {
        ge_point_palette(run->ge, record->offset);
    }
}

static void play_vram_texture(Player *player, Ge *ge, const Ppdmp *dump, const Record *record)
{
    const VramTexture texture = vram_texture(dump, record);
    point_texture(player, ge, record->level, texture.address, texture.buffer_width);
    if (copy_plan_copies(&player->plan, player->record, &texture)) {
        cpu_copy_texture(&player->writes, ge, player->areas, dump, &texture);
    }
}

/* An old recorder wrote State records in mid-frame by mistake, each perhaps with its palette. */
static void play_state(Player *player, Ge *ge, const Ppdmp *dump, const Record *record)
{
    const uint32_t next = player->record + 1;
    if (player->record == 0) {
        restore_state(ge, record);
        player->is_fresh = true;
    } else if (next < dump->record_count && ppdmp_record(dump, next).type == RECORD_PALETTE) {
        player->record = next;
    }
}

static RunStatus play_record(Player *player, const Ppdmp *dump, Run *run)
{
    const Record record = ppdmp_record(dump, player->record);
    Ge *const ge = run->ge;
    size_t bytes = record.payload.size;
    if (run->tap != nullptr) {
        tap_record(run->tap, &record);
    }
    switch (record.type) {
    case RECORD_COMMANDS:
        return play_commands(player, run, &record);
    case RECORD_STATE:
        play_state(player, ge, dump, &record);
        break;
    case RECORD_VERTICES:
        player->vertices = record.payload;
        ge_point_vertices(ge, payload_address(&record));
        break;
    case RECORD_INDICES:
        ge_point_indices(ge, payload_address(&record));
        break;
    case RECORD_PALETTE:
        play_palette(player, run, &record);
        break;
    case RECORD_PALETTE_ADDRESS:
        player->palette_address = record_word(&record, 0);
        player->palette_flags = record_word(&record, 1);
        break;
    case RECORD_TEXTURE:
        point_texture(player, ge, record.level, payload_address(&record),
                      player->levels[record.level].buffer_width);
        break;
    case RECORD_VRAM_TEXTURE:
        play_vram_texture(player, ge, dump, &record);
        break;
    case RECORD_TRANSFER_SOURCE:
        ge_point_transfer_source(ge, record.offset);
        break;
    case RECORD_FILL:
        bytes = record_word(&record, 2);
        cpu_fill(&player->writes, ge, record_word(&record, 0), (uint8_t)record_word(&record, 1),
                 (uint32_t)bytes);
        break;
    case RECORD_COPY_TARGET:
        player->copy_target = record_word(&record, 0);
        break;
    case RECORD_COPY_DATA:
        cpu_copy(&player->writes, ge, player->copy_target, record.payload);
        break;
    case RECORD_DISPLAY:
        player->display =
            (GereplayDisplay){record_word(&record, 0), record_word(&record, 1), record_word(&record, 2)};
        break;
    case RECORD_TRANSLATION:
        ge_set_translation(ge, record_word(&record, 0));
        break;
    case RECORD_TYPE_END:
        break;
    }
    run->pace.steps += bytes / BYTES_PER_STEP;
    return RUN_GOING;
}

static bool prepare(Player *player, const Ppdmp *dump, Pace *pace)
{
    if (player->plan.needed == nullptr && !copy_plan_make(&player->plan, dump, pace)) {
        return false;
    }
    if (player->plan.end_of_copies > 0 && player->areas == nullptr) {
        player->areas = drawn_areas_create();
        return player->areas != nullptr;
    }
    return true;
}

RunStatus player_run(Player *player, const Ppdmp *dump, Run *run)
{
    if (!prepare(player, dump, &run->pace)) {
        return run->pace.expired ? RUN_STOPPED : run_out_of_memory(run);
    }
    while (player->record < dump->record_count) {
        const RunStatus status = play_record(player, dump, run);
        if (status != RUN_GOING) {
            return status;
        }
        player->record++;
        player->word = 0;
        if (!pace_step(&run->pace, 1)) {
            return RUN_STOPPED;
        }
    }
    return RUN_FINISHED;
}

void player_rewind(Player *player)
{
    copy_plan_free(&player->plan);
    drawn_areas_destroy(player->areas);
    memset(player, 0, sizeof *player);
}
