/* Finding the inputs of a batch, and naming them. */
#ifndef COMPARE_INPUTS_H
#define COMPARE_INPUTS_H

#include "base/error.h"

typedef struct {
    char *path;
    char *name;      /* the path below its folder, less its extensions */
    char *fault;     /* why it cannot be used, with its path in front; usually nullptr */
    bool is_picture; /* going by its extension */
} Input;

typedef struct {
    Input *items;
    size_t count;
} InputList;

typedef enum {
    FIND_DUMPS_OR_PICTURES, /* recursively; pictures count only in a folder that has no dump */
    FIND_DUMPS,             /* recursively */
    FIND_DUMPS_AT_TOP,
} InputSearch;

/* Adds a file, or what a folder holds. What cannot be read is added with a fault. These
 * functions fail only when memory runs out. */
bool inputs_add(InputList *inputs, const char *path, InputSearch search, Error *error);

/* Sorts by name, and gives inputs that share one a fault. */
bool inputs_sort(InputList *inputs, Error *error);

/* For a sorted list. */
bool inputs_have_name(const InputList *inputs, const char *name);

/* Adds FOLDER/NAME.png, which is not there, with a fault. */
bool inputs_add_lost_picture(InputList *inputs, const char *folder, const char *name, Error *error);

void inputs_drop_last(InputList *inputs);

typedef bool InputTest(const Input *input, const void *context);
void inputs_keep_if(InputList *inputs, InputTest *keep, const void *context);

void inputs_free(InputList *inputs);

/* A copy of the path without its extensions, or nullptr when memory runs out. */
char *path_without_extensions(const char *path);

bool path_is_folder(const char *path);

#endif
