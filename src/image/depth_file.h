/* Depth files: a 32-bit width and height, then 16-bit depths from the top row down. The caller frees
 * what comes out. */
#ifndef IMAGE_DEPTH_FILE_H
#define IMAGE_DEPTH_FILE_H

#include "base/bytes.h"
#include "base/error.h"

/* Both take a 16-bit grey PNG too. The errors of depth_file_read name the file. */
bool depth_file_decode(ByteSpan file, GereplayDepth *depth, Error *error);
bool depth_file_read(const char *path, GereplayDepth *depth, Error *error);

bool depth_file_encode(const GereplayDepth *depth, ByteBuffer *file, Error *error);

#endif
