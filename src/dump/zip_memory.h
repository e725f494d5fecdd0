/* Lets minizip read a zip that is already in memory. */
#ifndef DUMP_ZIP_MEMORY_H
#define DUMP_ZIP_MEMORY_H

#include "base/bytes.h"

#include <unzip.h>

typedef struct {
    ByteSpan file;
    size_t position;
} ZipMemory;

/* nullptr if the zip has no readable directory. `memory` must last until unzClose. */
unzFile zip_memory_open(ZipMemory *memory);

#endif
