/* Which references belong to which input. */
#ifndef COMPARE_PAIRING_H
#define COMPARE_PAIRING_H

#include "compare/inputs.h"

typedef struct {
    const char *folder; /* nullptr: beside each input */
    const char *suffix; /* if not nullptr, only NAME-SUFFIX.png counts */
    bool ignore_depth;
} PairingRule;

/* Paths; nullptr for those that an input does not have. */
typedef struct {
    char *picture;
    char *depth;
    char *probes;
} References;

/* Fails if a reference may exist but cannot be used. End with references_free either way. */
bool references_find(const Input *input, const PairingRule *rule, References *references, Error *error);
void references_free(References *references);

/* Where a picture that is missing would go. nullptr when memory runs out. */
char *reference_path_for_new(const Input *input, const PairingRule *rule);

/* Whether the name says that the file was captured on a console. */
bool reference_is_capture(const char *path);

/* Whether the input is a picture that is named as another's reference, such as NAME-psp.png. */
bool input_is_named_as_reference(const Input *input, const PairingRule *rule);

/* The dump that a reference belongs to, or else the only one in the current folder. The caller frees the
 * path. An error lists the candidates. */
char *dump_for_reference(const char *reference, Error *error);

#endif
