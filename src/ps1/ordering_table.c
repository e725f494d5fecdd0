#include "ps1/ordering_table.h"

#include <stdlib.h>

enum {
    END_OF_LIST = 1 << 23, /* usually as part of 0xFFFFFF */
    LINK_BITS = 0xFFFFFF,
    LONGEST_NODE_BYTES = 256 * sizeof(uint32_t),
    RAM_WORDS = PS1_RAM_BYTES / sizeof(uint32_t),
};

/* The low two bits of an address are ignored, and RAM repeats. */
static uint32_t ram_offset(uint32_t address)
{
    return address % PS1_RAM_BYTES & ~3U;
}

Ps1Node ps1_ordering_table_node(const Ps1OrderingTable *table, uint32_t address)
{
    const uint8_t *const node = table->ram + ram_offset(address);
    const uint32_t tag = read_u32(node);
    return (Ps1Node){node + sizeof tag, tag >> 24, tag & LINK_BITS};
}

static void measure(Ps1OrderingTable *table, bool visited[RAM_WORDS])
{
    for (uint32_t address = table->start; (address & END_OF_LIST) == 0;
         address = ps1_ordering_table_node(table, address).next) {
        bool *const was_visited = &visited[ram_offset(address) / sizeof(uint32_t)];
        if (*was_visited) {
            table->loops = true;
            table->loop_address = ram_offset(address);
            return;
        }
        *was_visited = true;
        table->node_count++;
    }
}

bool ps1_ordering_table_open(Ps1OrderingTable *table, ByteSpan ram, uint32_t address, Error *error)
{
    if (ram.size != PS1_RAM_BYTES) {
        return error_set(
            error, "an image of PS1 main RAM has %d bytes, but this has %zu; give all of it, not compressed",
            PS1_RAM_BYTES, ram.size);
    }
    *table =
        (Ps1OrderingTable){.ram = malloc(PS1_RAM_BYTES + LONGEST_NODE_BYTES), .start = address & LINK_BITS};
    bool *const visited = calloc(RAM_WORDS, sizeof *visited);
    const bool has_memory = table->ram != nullptr && visited != nullptr;
    if (has_memory) {
        /* With the start of RAM repeated after it, a node that wraps is in one piece like any other. */
        memcpy(table->ram, ram.data, PS1_RAM_BYTES);
        memcpy(table->ram + PS1_RAM_BYTES, ram.data, LONGEST_NODE_BYTES);
        measure(table, visited);
    } else {
        ps1_ordering_table_close(table);
    }
    free(visited);
    return has_memory || error_set(error, "out of memory");
}

void ps1_ordering_table_close(Ps1OrderingTable *table)
{
    free(table->ram);
    *table = (Ps1OrderingTable){};
}
