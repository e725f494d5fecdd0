/* Text that is built with stdio and ends up in memory. */
#ifndef BASE_TEXT_STREAM_H
#define BASE_TEXT_STREAM_H

#include "base/bytes.h"
#include "base/error.h"

#include <stdio.h>

/* Returns false when memory runs out. */
typedef bool TextWriter(FILE *stream, const void *subject);

/* The caller frees the text, which has a zero byte after its end. */
bool text_stream_collect(TextWriter *write, const void *subject, ByteBuffer *text, Error *error);

#endif
