/* PNG files in memory. The caller frees what comes out. Errors here give the cause only. */
#ifndef IMAGE_PNG_FILE_H
#define IMAGE_PNG_FILE_H

#include "base/bytes.h"
#include "base/error.h"

typedef enum {
    PNG_EFFORT_NONE,  /* for a frame, which takes longer to compress than to draw */
    PNG_EFFORT_FAST,  /* for the many files that a run may write */
    PNG_EFFORT_SMALL, /* for files that are kept or sent */
} PngEffort;

bool png_file_recognises(ByteSpan file);

/* Any colour type, depth and interlacing. Values are taken as stored, whatever gamma the file claims. */
bool png_file_decode(ByteSpan file, GereplayPicture *picture, Error *error);

/* 8-bit RGB, or RGBA. */
bool png_file_encode(const GereplayPicture *picture, bool keep_alpha, PngEffort effort, ByteBuffer *file,
                     Error *error);

/* 16-bit grey. */
bool png_file_decode_depth(ByteSpan file, GereplayDepth *depth, Error *error);
bool png_file_encode_depth(const GereplayDepth *depth, ByteBuffer *file, Error *error);

#endif
