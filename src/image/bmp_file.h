/* Uncompressed 24- and 32-bit BMP files, which is how a PSP saves a screenshot. The caller frees what
 * comes out. Errors here give the cause only. */
#ifndef IMAGE_BMP_FILE_H
#define IMAGE_BMP_FILE_H

#include "base/bytes.h"
#include "base/error.h"

bool bmp_file_recognises(ByteSpan file);

/* A fourth byte is an alpha only if the header gives it a mask. */
bool bmp_file_decode(ByteSpan file, GereplayPicture *picture, Error *error);

/* 32 bits a pixel, with masks. */
bool bmp_file_encode(const GereplayPicture *picture, bool keep_alpha, ByteBuffer *file, Error *error);

#endif
