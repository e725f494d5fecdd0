/* Errors are sentences for a person. The code that finds a fault gives the cause, and the code that
 * knows the file puts its name in front. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "gereplay.h"

typedef GereplayError Error;

/* Both return false, so that a function can end with `return error_set(...)`. */
[[gnu::format(printf, 2, 3)]]
bool error_set(Error *error, const char *format, ...);
bool error_prefix(Error *error, const char *name);

#endif
