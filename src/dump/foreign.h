/* Files that get mistaken for dumps. */
#ifndef DUMP_FOREIGN_H
#define DUMP_FOREIGN_H

#include "base/bytes.h"
#include "base/error.h"

/* Says what a file that is no dump seems to be, and what to do about it. Returns false. */
bool refuse_foreign_file(ByteSpan file, Error *error);

#endif
