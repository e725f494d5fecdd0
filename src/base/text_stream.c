#include "base/text_stream.h"

#include <stdlib.h>

bool text_stream_collect(TextWriter *write, const void *subject, ByteBuffer *text, Error *error)
{
    *text = (ByteBuffer){};
    char *characters = nullptr;
    size_t size = 0;
    FILE *const stream = open_memstream(&characters, &size);
    if (stream == nullptr) {
        return error_set(error, "out of memory");
    }
    const bool written = write(stream, subject) && !ferror(stream);
    if (fclose(stream) != 0 || !written) {
        free(characters);
        return error_set(error, "out of memory");
    }
    *text = (ByteBuffer){(uint8_t *)characters, size};
    return true;
}
