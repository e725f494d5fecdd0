/* The PlayStation's pipeline, fed by the packets of a dump or by the walker of ordering tables. */
#include "fuzz/packets.h"
#include "ps1/ordering_table.h"

#include <stdlib.h>

static const char HEADER[16] = "PSXGPUDUMPv1r1";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ByteSpan input = {data, size};
    const uint32_t way = take_way(&input);
    const bool is_list = (way & WAY_VARIANT) != 0;
    const size_t file_size = is_list ? PS1_RAM_BYTES : sizeof HEADER + input.size;
    uint8_t *const file = calloc(file_size, 1);
    if (is_list) {
        lay_out_packets(input, (ByteBuffer){file, file_size});
    } else {
        memcpy(file, HEADER, sizeof HEADER);
        memcpy(file + sizeof HEADER, input.data, input.size);
    }
    replay_twice((ByteSpan){file, file_size},
                 (GereplayOptions){.input = is_list ? GEREPLAY_INPUT_PS1_LIST : GEREPLAY_INPUT_DUMP}, way);
    free(file);
    return 0;
}
