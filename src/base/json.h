/* Building cJSON trees from constant text. Keys and words are not copied, so they outlive the tree. As
 * in cJSON itself, a nullptr parent takes nothing. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <cJSON.h>
#include <stdint.h>

/* Adds to an object, or with a nullptr key to an array. Takes over the item, and returns it or nullptr. */
cJSON *json_add(cJSON *parent, const char *key, cJSON *item);

void json_add_number(cJSON *parent, const char *key, int64_t number);
void json_add_word(cJSON *parent, const char *key, const char *word);
void json_add_hex(cJSON *parent, const char *key, uint32_t number, int digits);

/* 0xAABBGGRR as [r, g, b, a], or as its first three. */
void json_add_colour(cJSON *parent, const char *key, uint32_t colour, int channels);

/* Like json_add, but the item keeps to one line of its own in an indented document. */
void json_add_line(cJSON *parent, const char *key, cJSON *item);

#endif
