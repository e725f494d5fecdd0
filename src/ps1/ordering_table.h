/* Ordering tables. A program links its GP0 commands into a list in main RAM, sorted from back to front,
 * and DMA channel 2 walks it. A node is a tag, with a length and the next node's address, and then words. */
#ifndef PS1_ORDERING_TABLE_H
#define PS1_ORDERING_TABLE_H

#include "base/bytes.h"
#include "base/error.h"

enum {
    PS1_RAM_BYTES = 2 << 20,
};

typedef struct {
    uint8_t *ram;
    uint32_t start;
    uint32_t node_count; /* up to the end marker, or until a node would be sent a second time */
    bool loops;          /* a console would then go on for ever */
    uint32_t loop_address;
} Ps1OrderingTable;

typedef struct {
    const uint8_t *words;
    uint32_t word_count;
    uint32_t next;
} Ps1Node;

/* Copies an image of RAM and measures the list that starts at a CPU address. */
bool ps1_ordering_table_open(Ps1OrderingTable *table, ByteSpan ram, uint32_t address, Error *error);

/* Accepts a zeroed table. */
void ps1_ordering_table_close(Ps1OrderingTable *table);

Ps1Node ps1_ordering_table_node(const Ps1OrderingTable *table, uint32_t address);

#endif
