/* The walker of PSP display lists, and the pipeline with main RAM behind it. */
#include "fuzz/packets.h"
#include "ge/memory.h"

enum {
    IMAGE_BYTES = 64 * SLOT_BYTES,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ByteSpan input = {data, size};
    const uint32_t way = take_way(&input);
    uint8_t image[IMAGE_BYTES] = {};
    const size_t used = lay_out_packets(input, (ByteBuffer){image, sizeof image});
    replay_twice((ByteSpan){image, used},
                 (GereplayOptions){.input = GEREPLAY_INPUT_PSP_LIST,
                                   .list_address = RAM_ADDRESS,
                                   .texture_cache_lines = (way & WAY_VARIANT) != 0},
                 way);
    return 0;
}
