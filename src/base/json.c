#include "base/json.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

cJSON *json_add(cJSON *parent, const char *key, cJSON *item)
{
    if (key != nullptr ? cJSON_AddItemToObjectCS(parent, key, item) : cJSON_AddItemToArray(parent, item)) {
        return item;
    }
    cJSON_Delete(item);
    return nullptr;
}

/* cJSON would print it as a double and read that back, which is most of the time of a long listing. */
void json_add_number(cJSON *parent, const char *key, int64_t number)
{
    char text[sizeof "-9223372036854775808"];
    (void)snprintf(text, sizeof text, "%lld", (long long)number);
    json_add(parent, key, cJSON_CreateRaw(text));
}

void json_add_word(cJSON *parent, const char *key, const char *word)
{
    json_add(parent, key, cJSON_CreateStringReference(word));
}

void json_add_hex(cJSON *parent, const char *key, uint32_t number, int digits)
{
    char text[sizeof "0x00000000"];
    (void)snprintf(text, sizeof text, "0x%0*X", digits, number);
    json_add(parent, key, cJSON_CreateString(text));
}

void json_add_colour(cJSON *parent, const char *key, uint32_t colour, int channels)
{
    cJSON *const array = json_add(parent, key, cJSON_CreateArray());
    for (int channel = 0; channel < channels; channel++) {
        json_add_number(array, nullptr, colour >> 8 * channel & UINT8_MAX);
    }
}

/* cJSON starts a line for each member of an object, but not for the elements of an array. */
void json_add_line(cJSON *parent, const char *key, cJSON *item)
{
    char *const text = cJSON_PrintUnformatted(item);
    char *const line = text != nullptr ? text_format("%s%s", key == nullptr ? "\n\t\t" : "", text) : nullptr;
    json_add(parent, key, cJSON_CreateRaw(line));
    free(line);
    cJSON_free(text);
    cJSON_Delete(item);
}
