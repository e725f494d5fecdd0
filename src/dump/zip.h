/* Dumps in zips, which is how bug trackers make people attach them. */
#ifndef DUMP_ZIP_H
#define DUMP_ZIP_H

#include "base/bytes.h"
#include "base/error.h"

enum {
    ZIP_NAME_BYTES = 1024,
};

/* Names are for showing to a person, and never serve as paths. */
typedef struct {
    ByteBuffer bytes;
    char name[ZIP_NAME_BYTES];
    char others[2 * ZIP_NAME_BYTES]; /* the zip's other dumps, quoted and separated by commas; or empty */
} ZipMember;

/* Is given the first bytes of a member. */
typedef bool DumpTest(ByteSpan start);

bool zip_recognises(ByteSpan file);

/* Unpacks the member called `wanted`, with or without its folder; or if that is nullptr, the dump stored
 * last. The caller frees its bytes. */
bool zip_unpack_dump(ByteSpan file, const char *wanted, DumpTest *is_dump, ZipMember *member, Error *error);

#endif
