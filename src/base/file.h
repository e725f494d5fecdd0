/* Whole files, read at once and written whole or not at all. Errors here name the file. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/bytes.h"
#include "base/error.h"

enum {
    MAX_FILE_BYTES = 1 << 30,
};

/* "-" stands for standard input or output. */
bool file_is_standard_stream(const char *path);

/* "-" or /dev/stdout, which is a stream even when the shell has pointed it at a regular file. */
bool file_is_standard_output(const char *path);

/* Reads at most MAX_FILE_BYTES. The caller frees `contents->data`, which is never nullptr on success
 * and has a zero byte after its end. */
bool file_read(const char *path, ByteBuffer *contents, Error *error);

/* Replaces a regular file in one step, keeping its mode and any link that leads to it. Anything
 * else, such as a pipe or a device, is written to. */
bool file_write(const char *path, ByteSpan contents, Error *error);

/* ---- The steps of file_write, for those who replace several files together ---- */

/* Whether `path` is something to write to rather than to replace. */
bool file_is_stream(const char *path);
bool file_write_stream(const char *path, ByteSpan contents, Error *error);

/* The next contents of a regular file, waiting beside it under a hidden name. */
typedef struct {
    char *target; /* absolute, with all links followed */
    char *temporary;
} StagedFile;

/* On failure nothing is left behind. Otherwise end with staged_file_release, committed or not. */
bool staged_file_create(const char *path, ByteSpan contents, StagedFile *staged, Error *error);
bool staged_file_commit(StagedFile *staged, Error *error);
void staged_file_release(StagedFile *staged);

#endif
