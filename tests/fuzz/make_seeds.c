/* make_seeds FOLDER DUMP...: turns the start of each dump into inputs for the replay targets. */
#include "base/file.h"
#include "base/text.h"
#include "fuzz/packets.h"
#include "ge/memory.h"
#include "support/random_scene.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SEED_BYTES = 16 << 10,
    MAX_PACKET_BYTES = 2048, /* a longer one is cut */
    MAX_DRAWS = 6,
    WILD_SEEDS = 40,
    PS1_SEEDS_A_DUMP = 8,
    PS1_SEED_PACKETS = 24,
    LIST_SLOTS = 64,
    PS1_END_OF_LIST = 0xFFFFFF,
};

typedef struct {
    uint8_t bytes[SEED_BYTES];
    size_t size;
} Seed;

static void add_bytes(Seed *seed, const void *bytes, size_t size)
{
    if (seed->size + size <= SEED_BYTES) {
        memcpy(seed->bytes + seed->size, bytes, size);
        seed->size += size;
    }
}

static void add_word(Seed *seed, uint32_t word)
{
    add_bytes(seed, &word, sizeof word);
}

static void add_packet(Seed *seed, uint32_t type, ByteSpan payload)
{
    const size_t words = (payload.size < MAX_PACKET_BYTES ? payload.size : MAX_PACKET_BYTES) / WORD_BYTES;
    if (seed->size + (1 + words) * WORD_BYTES <= SEED_BYTES) {
        add_word(seed, packet_header(type, words));
        add_bytes(seed, payload.data, words * WORD_BYTES);
    }
}

static void save(const Seed *seed, const char *folder, const char *target, uint32_t number)
{
    Error error;
    char *const path = text_format("%s/%s/%u", folder, target, number);
    require(file_write(path, (ByteSpan){seed->bytes, seed->size}, &error), error.message);
    free(path);
}

/* ---- PSP ---- */

static void add_address(Seed *list, Command command, uint32_t slot)
{
    add_word(list, command_word(command, slot * SLOT_BYTES));
}

/* The list calls each Commands record, and points at the data of the others. */
static void add_to_list(Seed *list, Seed *image, const Record *record, uint32_t slot)
{
    Seed payload = {};
    add_bytes(&payload, record->payload.data, record->payload.size);
    if (record->type == RECORD_COMMANDS) {
        add_word(&payload, command_word(GE_RET, 0));
        add_word(list, command_word(GE_BASE, RAM_ADDRESS >> 8));
        add_address(list, GE_CALL, slot);
    } else if (record->type == RECORD_VERTICES || record->type == RECORD_INDICES) {
        add_address(list, record->type == RECORD_VERTICES ? GE_VADDR : GE_IADDR, slot);
    } else if (record->type == RECORD_TEXTURE) {
        add_address(list, GE_TBP0, slot);
        add_word(list, command_word(GE_TBW0, RAM_ADDRESS >> 8 | 16));
    } else {
        return;
    }
    add_packet(image, slot, (ByteSpan){payload.bytes, payload.size});
}

static void seed_psp(ByteSpan file, const char *folder, uint32_t number, uint32_t way)
{
    Error error;
    Ppdmp dump;
    require(ppdmp_load(file, 0, &dump, &error), error.message);
    Seed records = {};
    Seed image = {};
    Seed list = {};
    add_word(&records, way);
    add_word(&image, way);
    uint32_t draws = 0;
    for (uint32_t i = 0; i < dump.record_count && i + 1 < LIST_SLOTS && draws <= MAX_DRAWS; i++) {
        const Record record = ppdmp_record(&dump, i);
        draws += record.type == RECORD_VERTICES;
        add_packet(&records, record.type + record.level, record.payload);
        add_to_list(&list, &image, &record, i + 1);
    }
    add_word(&list, command_word(GE_FINISH, 0));
    add_word(&list, command_word(GE_END, 0));
    add_packet(&image, 0, (ByteSpan){list.bytes, list.size});
    save(&records, folder, "psp_dump", number);
    save(&image, folder, "psp_list", number);
    ppdmp_free(&dump);
}

/* ---- PS1 ---- */

static void add_node(Seed *table, uint32_t slot, ByteSpan words)
{
    const size_t count = words.size / WORD_BYTES < UINT8_MAX ? words.size / WORD_BYTES : UINT8_MAX;
    Seed node = {};
    add_word(&node, (uint32_t)count << 24 |
                        (slot + 1 < PS1_SEED_PACKETS ? (slot + 1) * SLOT_BYTES : PS1_END_OF_LIST));
    add_bytes(&node, words.data, count * WORD_BYTES);
    add_packet(table, slot, (ByteSpan){node.bytes, node.size});
}

/* Takes packets from the front, and opens the drawing area in case they do not. */
static void seed_ps1(ByteSpan *packets, const char *folder, uint32_t number, uint32_t way)
{
    static const uint32_t drawing_area[] = {0xE3000000, 0xE407FFFF};
    Seed dump = {};
    Seed table = {};
    add_word(&dump, way & ~(uint32_t)WAY_VARIANT);
    add_word(&table, way | WAY_VARIANT);
    PsxgpuPacket packet = {PSXGPU_GP0, COUNT_OF(drawing_area), (const uint8_t *)drawing_area};
    uint32_t slot = 0;
    do {
        const ByteSpan words = {packet.words, packet.word_count * WORD_BYTES};
        add_packet(&dump, packet.type, words);
        add_node(&table, slot, words);
    } while (++slot < PS1_SEED_PACKETS && psxgpu_next_packet(packets, &packet));
    save(&dump, folder, "ps1", 2 * number);
    save(&table, folder, "ps1", 2 * number + 1);
}

int main(int argc, char **argv)
{
    Random random = {};
    uint32_t number = 0;
    for (int i = 2; i < argc; i++) {
        Error error;
        ByteBuffer file;
        Psxgpu ps1 = {};
        require(file_read(argv[i], &file, &error), error.message);
        const ByteSpan bytes = {file.data, file.size};
        if (ppdmp_recognises(bytes)) {
            seed_psp(bytes, argv[1], number++, random_bits(&random));
        } else {
            require(psxgpu_open(&ps1, bytes, &error), error.message);
        }
        for (int part = 0; part < PS1_SEEDS_A_DUMP && ps1.packets.size > 0; part++) {
            seed_ps1(&ps1.packets, argv[1], number++, random_bits(&random));
        }
        psxgpu_close(&ps1);
        free(file.data);
    }
    for (uint32_t seed = 0; seed < WILD_SEEDS; seed++) {
        Scene *const scene = scene_new();
        wild_scene(scene, seed, 3);
        const ByteBuffer file = scene_dump(scene);
        seed_psp((ByteSpan){file.data, file.size}, argv[1], number++, random_bits(&random));
        free(file.data);
        scene_free(scene);
    }
    return 0;
}
