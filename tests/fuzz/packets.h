/* The input of the replay targets: a word of Way bits, and then packets framed as in a .psxgpu file.
 * Nothing in it is compressed, and the mutator in packets.c keeps the framing whole. */
#ifndef FUZZ_PACKETS_H
#define FUZZ_PACKETS_H

#include "dump/psxgpu.h"
#include "fuzz/fuzz.h"

enum {
    WORD_BYTES = 4,
    SLOT_BYTES = 4096, /* in an image of RAM, a packet's type is the slot that it starts in */
};

static inline uint32_t packet_header(uint32_t type, size_t word_count)
{
    return type << 24 | (uint32_t)word_count;
}

/* Takes the word of Way bits from the front. */
uint32_t take_way(ByteSpan *input);

/* Copies each packet to its slot in a zeroed image. Returns where the furthest one ends. */
size_t lay_out_packets(ByteSpan packets, ByteBuffer image);

#endif
