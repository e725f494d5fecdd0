/* Everything that a run writes. Nothing appears until outputs_commit, so an error or an interrupt before
 * then leaves every file as it was. Several threads may add outputs at once. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "base/bytes.h"
#include "base/error.h"
#include "image/png_file.h"

/* What an output may do besides creating a file or replacing an ordinary one. */
typedef enum {
    OUTPUT_PLAIN,
    OUTPUT_IN_TREE,   /* create the folders that lead to it */
    OUTPUT_REFERENCE, /* that, and replace a protected file */
} OutputKind;

/* Call it before starting any thread. */
bool outputs_begin(Error *error);

/* Keeps outputs from replacing this file, under any of its names. Accepts nullptr. */
bool outputs_protect(const char *path, Error *error);

/* Takes over the contents, whether it succeeds or not. */
bool outputs_add(const char *path, ByteBuffer contents, OutputKind kind, Error *error);
bool outputs_add_copy(const char *path, ByteSpan contents, Error *error);
bool outputs_add_picture(const char *path, const GereplayPicture *picture, bool keep_alpha, PngEffort effort,
                         OutputKind kind, Error *error);

/* Whether an output could not be added. outputs_commit then fails with that error. */
bool outputs_failed(void);

bool outputs_commit(Error *error);

/* Removes whatever was not committed. */
void outputs_end(void);

#endif
