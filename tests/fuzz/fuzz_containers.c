/* Opening a file: .ppdmp, .psxgpu in its three forms, zips, and files that are none of those. The seeds
 * store their contents uncompressed inside each format, so mutations reach what lies behind it. */
#include "fuzz/fuzz.h"

static void open_and_count(ByteSpan file, const char *zip_member)
{
    static const char name[] = "the-file";
    Error error = {};
    Gereplay *const replay = gereplay_open_memory(file.data, file.size, name,
                                                  &(GereplayOptions){.zip_member = zip_member}, &error);
    if (replay != nullptr) {
        gereplay_draw_count(replay);
    } else {
        require(strncmp(error.message, name, strlen(name)) == 0 && strlen(error.message) > sizeof name + 1,
                "an error names the file and the cause");
    }
    gereplay_close(replay);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    open_and_count((ByteSpan){data, size}, nullptr);
    open_and_count((ByteSpan){data, size}, "a.ppdmp");
    return 0;
}
