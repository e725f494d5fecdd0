#include "replay/ps1/player.h"

#include "base/numbers.h"

enum {
    /* Few enough that a run of the slowest commands passes a deadline by a fraction of a second. */
    WORDS_BETWEEN_CLOCK_READS = 128,
};

void ps1_player_start(Ps1Player *player, const Ps1Input *input)
{
    player->input = input;
    player->packets_left = input->dump.packets;
    player->nodes_left = input->table.node_count;
    player->next_node = input->table.start;
    ps1_switch_on(&player->gpu, input->dump.has_old_gpu ? PS1_GPU_V0 : PS1_GPU_V2, input->cpu);
    player->gpu.is_restoring = input->table.ram == nullptr;
    if (input->initial_vram != nullptr) {
        memcpy(player->gpu.vram, input->initial_vram, PS1_VRAM_BYTES);
    }
}

/* A node of an ordering table is played as a packet for GP0. */
static bool next_packet(Ps1Player *player)
{
    if (player->nodes_left == 0) {
        return psxgpu_next_packet(&player->packets_left, &player->packet);
    }
    const Ps1Node node = ps1_ordering_table_node(&player->input->table, player->next_node);
    player->packet = (PsxgpuPacket){PSXGPU_GP0, node.word_count, node.words};
    player->next_node = node.next;
    player->nodes_left--;
    return true;
}

static void begin_packet(Ps1Player *player)
{
    if (!next_packet(player)) {
        ps1_abandon_command(&player->gpu);
        player->finished = true;
        return;
    }
    const uint32_t type = player->packet.type;
    if (type != PSXGPU_GP0 && type != PSXGPU_GP1) {
        player->packet.word_count = 0;
    }
    if (type == PSXGPU_SYNC || type == PSXGPU_TRACE_BEGINS) {
        player->gpu.is_restoring = false;
    }
    if (type == PSXGPU_SYNC) {
        ps1_vertical_sync(&player->gpu);
        player->frames++;
    }
}

/* Returns how many words it used. */
static uint32_t advance(Ps1Player *player)
{
    PsxgpuPacket *const packet = &player->packet;
    uint32_t used = 1;
    if (packet->word_count == 0) {
        begin_packet(player);
        return used;
    }
    if (packet->type == PSXGPU_GP0) {
        used = ps1_write_gp0(&player->gpu, packet->words,
                             min_u32(packet->word_count, WORDS_BETWEEN_CLOCK_READS));
    } else {
        ps1_write_gp1(&player->gpu, read_u32(packet->words));
    }
    packet->words += used * sizeof(uint32_t);
    packet->word_count -= used;
    return used;
}

static bool play_until(Ps1Player *player, Stop stop)
{
    for (uint32_t words = 0;; words += advance(player)) {
        if (player->gpu.draws >= stop.after_draw) {
            player->stopped = PS1_STOPPED_AFTER_DRAW;
            return true;
        }
        if (player->frames > stop.at_frame) {
            player->stopped = PS1_STOPPED_AT_SYNC;
            return true;
        }
        player->stopped = PS1_STOPPED_BETWEEN;
        if (player->finished) {
            return true;
        }
        if (words >= WORDS_BETWEEN_CLOCK_READS) {
            words = 0;
            if (deadline_passed(stop.deadline)) {
                return false;
            }
        }
    }
}

bool ps1_player_run(Ps1Player *player, Stop stop)
{
    player->gpu.last_draw = stop.after_draw;
    const bool was_in_time = play_until(player, stop);
    ps1_finish_drawing(&player->gpu);
    return was_in_time;
}
