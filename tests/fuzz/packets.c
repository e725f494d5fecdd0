#include "fuzz/packets.h"

#include "support/random.h"

enum {
    MAX_ADDED_WORDS = 8,
    COMMON_TYPES = 32,
};

/* An input, and one packet in it. */
typedef struct {
    uint8_t *data;
    size_t size;
    size_t max_size;
    size_t header_at;
    PsxgpuPacket packet;
    Random random;
} Mutation;

uint32_t take_way(ByteSpan *input)
{
    if (input->size < WORD_BYTES) {
        return 0;
    }
    *input = (ByteSpan){input->data + WORD_BYTES, input->size - WORD_BYTES};
    return read_u32(input->data - WORD_BYTES);
}

size_t lay_out_packets(ByteSpan packets, ByteBuffer image)
{
    size_t furthest = 0;
    for (PsxgpuPacket packet; psxgpu_next_packet(&packets, &packet);) {
        const size_t start = packet.type * SLOT_BYTES;
        const size_t end = start + packet.word_count * WORD_BYTES;
        if (end <= image.size) {
            memcpy(image.data + start, packet.words, end - start);
            furthest = end > furthest ? end : furthest;
        }
    }
    return furthest;
}

/* A command for either console: a number in the top byte, and 24 bits of argument. */
static uint32_t likely_word(Random *random)
{
    static const uint32_t arguments[] = {0,        1,        0x3FF,    0x7FF,    0xFFFF,   0x040000,
                                         0x080000, 0x1FFFF0, 0x3F8000, 0x458000, 0x5FFFF0, 0x7F7FFF,
                                         0x7F8000, 0x7FC000, 0x7FFFF0, 0x800000, 0xFF8000, 0xFFFFFF};
    const uint32_t command = random_bits(random) & 0xFF000000;
    switch (random_below(random, 4)) {
    case 0:
        return command | random_bits(random) >> 8;
    case 1:
        return command | random_below(random, 8) * SLOT_BYTES;
    case 2:
        return command | random_below(random, 32);
    default:
        return command | arguments[random_below(random, COUNT_OF(arguments))];
    }
}

/* Each packet is as likely as any other, however long. */
static bool choose_packet(Mutation *mutation)
{
    ByteSpan rest = {mutation->data, mutation->size};
    take_way(&rest);
    uint32_t count = 0;
    for (PsxgpuPacket packet; psxgpu_next_packet(&rest, &packet);) {
        if (random_one_in(&mutation->random, ++count)) {
            mutation->packet = packet;
            mutation->header_at = (size_t)(packet.words - mutation->data) - WORD_BYTES;
        }
    }
    return count > 0;
}

/* Replaces `removed` bytes with room for `added`. False if they do not fit. */
static bool splice(Mutation *mutation, size_t at, size_t removed, size_t added)
{
    if (mutation->size - removed + added > mutation->max_size) {
        return false;
    }
    memmove(mutation->data + at + added, mutation->data + at + removed, mutation->size - at - removed);
    mutation->size = mutation->size - removed + added;
    return true;
}

static void set_header(Mutation *mutation, uint32_t type, uint32_t word_count)
{
    write_u32(mutation->data + mutation->header_at, packet_header(type, word_count));
}

static size_t word_at(const Mutation *mutation, uint32_t index)
{
    return mutation->header_at + WORD_BYTES + (size_t)index * WORD_BYTES;
}

static void add_words(Mutation *mutation)
{
    const uint32_t count = 1 + random_below(&mutation->random, MAX_ADDED_WORDS);
    const uint32_t first = random_below(&mutation->random, mutation->packet.word_count + 1);
    if (splice(mutation, word_at(mutation, first), 0, count * WORD_BYTES)) {
        for (uint32_t i = first; i < first + count; i++) {
            write_u32(mutation->data + word_at(mutation, i), likely_word(&mutation->random));
        }
        set_header(mutation, mutation->packet.type, mutation->packet.word_count + count);
    }
}

static void remove_words(Mutation *mutation)
{
    const uint32_t first = random_below(&mutation->random, mutation->packet.word_count + 1);
    const uint32_t count = random_below(&mutation->random, mutation->packet.word_count - first + 1);
    splice(mutation, word_at(mutation, first), count * WORD_BYTES, 0);
    set_header(mutation, mutation->packet.type, mutation->packet.word_count - count);
}

static void change_argument(Mutation *mutation)
{
    if (mutation->packet.word_count > 0) {
        const uint32_t index = random_below(&mutation->random, mutation->packet.word_count);
        const uint32_t word = likely_word(&mutation->random);
        memcpy(mutation->data + word_at(mutation, index), &word, WORD_BYTES - 1);
    }
}

static void change_bytes(Mutation *mutation)
{
    const size_t size = mutation->packet.word_count * WORD_BYTES;
    if (size > 0) {
        LLVMFuzzerMutate(mutation->data + word_at(mutation, 0), size, size);
    }
}

static void change_type(Mutation *mutation)
{
    const uint32_t types = random_one_in(&mutation->random, 4) ? UINT8_MAX + 1 : COMMON_TYPES;
    set_header(mutation, random_below(&mutation->random, types), mutation->packet.word_count);
}

static void change_way(Mutation *mutation)
{
    write_u32(mutation->data, random_bits(&mutation->random));
}

static void remove_packet(Mutation *mutation)
{
    splice(mutation, mutation->header_at, (1 + mutation->packet.word_count) * WORD_BYTES, 0);
}

/* The copy goes in front of any packet. */
static void copy_packet(Mutation *mutation)
{
    const size_t from = mutation->header_at;
    const size_t size = (1 + mutation->packet.word_count) * WORD_BYTES;
    choose_packet(mutation);
    const size_t to = mutation->header_at;
    if (splice(mutation, to, 0, size)) {
        memmove(mutation->data + to, mutation->data + from + (from >= to ? size : 0), size);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static void (*const changes[])(Mutation *) = {
        add_words,    add_words,   remove_words, change_argument, change_argument, change_bytes,
        change_bytes, change_type, change_way,   remove_packet,   copy_packet};
    Mutation mutation = {data, size, max_size, .random = {seed}};
    if (!choose_packet(&mutation)) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    changes[random_below(&mutation.random, COUNT_OF(changes))](&mutation);
    return mutation.size;
}
