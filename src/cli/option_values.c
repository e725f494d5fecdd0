/* Turns the options' text into numbers and choices. */
#include "base/text.h"
#include "cli/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_TIMEOUT_SECONDS = 60,
    DISPLAY_PART_BYTES = 16,
    DISPLAY_FORMATS = 4,
};

static bool reject(const Options *options, OptionId id, const char *wanted, Error *error)
{
    return error_set(error, "--%s takes %s, not \"%s\"", option_table[id].name, wanted, options->given[id]);
}

/* Each reader leaves its result alone if the option is absent. */

static bool read_count(const Options *options, OptionId id, const char *wanted, uint32_t *count, Error *error)
{
    return !option_given(options, id) || text_to_u32(options->given[id], 10, count) ||
           reject(options, id, wanted, error);
}

static bool read_amount(const Options *options, OptionId id, double *amount, Error *error)
{
    if (!option_given(options, id)) {
        return true;
    }
    char *end;
    *amount = strtod(options->given[id], &end);
    return (*end == '\0' && isfinite(*amount) && *amount >= 0) ||
           reject(options, id, "a number that is 0 or more, such as 0.5", error);
}

/* Hex if it starts with 0x or 0, or has a letter in it, as debuggers print addresses; else decimal. */
static bool parse_address(const char *text, uint32_t *address)
{
    const bool written_as_hex = text[0] == '0' || strpbrk(text, "abcdefABCDEF") != nullptr;
    return text_to_u32(text, written_as_hex ? 16 : 10, address);
}

static bool read_list(Options *options, OptionId id, GereplayInput input, Error *error)
{
    if (!option_given(options, id)) {
        return true;
    }
    options->replay.input = input;
    return parse_address(options->given[id], &options->replay.list_address) ||
           reject(options, id, "an address, such as 0x08800000", error);
}

/* The index of the word, or that of the nullptr at the end. */
static uint32_t index_of_word(const char *word, const char *const *words)
{
    uint32_t index = 0;
    while (words[index] != nullptr && strcmp(word, words[index]) != 0) {
        index++;
    }
    return index;
}

static bool read_cpu(Options *options, Error *error)
{
    static const char *const names[] = {"baseline", "avx2", "avx512", nullptr};
    static const GereplayCpu sets[] = {GEREPLAY_CPU_BASELINE, GEREPLAY_CPU_AVX2, GEREPLAY_CPU_AVX512};
    if (!option_given(options, OPTION_CPU)) {
        return true;
    }
    const uint32_t index = index_of_word(options->given[OPTION_CPU], names);
    if (index >= sizeof sets / sizeof *sets) {
        return reject(options, OPTION_CPU, "baseline, avx2 or avx512", error);
    }
    options->replay.cpu = sets[index];
    return true;
}

static bool read_display(Options *options, Error *error)
{
    static const char *const formats[] = {"0", "1", "2", "3", "565", "5551", "4444", "8888", "5650", nullptr};
    if (!option_given(options, OPTION_DISPLAY)) {
        return true;
    }
    char address[DISPLAY_PART_BYTES];
    char stride[DISPLAY_PART_BYTES];
    char format[DISPLAY_PART_BYTES];
    GereplayDisplay *const display = &options->display;
    if (sscanf(options->given[OPTION_DISPLAY], " %15[^,], %15[^,], %15[^\n]", address, stride, format) == 3 &&
        parse_address(address, &display->address) && text_to_u32(stride, 10, &display->stride)) {
        const uint32_t index = index_of_word(format, formats);
        display->format = index % DISPLAY_FORMATS;
        if (formats[index] != nullptr) {
            return true;
        }
    }
    return reject(
        options, OPTION_DISPLAY,
        "ADDRESS,STRIDE,FORMAT, such as 0x04088000,512,8888 (the formats are 565, 5551, 4444 and 8888, "
        "or 0 to 3)",
        error);
}

/* X,Y, and if `may_have_size` then perhaps ,W,H. Only the frame can say whether it has those pixels. */
static bool read_area(const Options *options, OptionId id, bool may_have_size, GereplayRectangle *area,
                      Error *error)
{
    if (!option_given(options, id)) {
        return true;
    }
    uint32_t numbers[] = {0, 0, 1, 1};
    size_t count = 0;
    bool is_valid = true;
    for (const char *rest = options->given[id]; rest != nullptr && is_valid; count++) {
        char part[DISPLAY_PART_BYTES];
        const size_t length = strcspn(rest, ",");
        (void)snprintf(part, sizeof part, "%.*s", (int)length, rest);
        is_valid = count < COUNT_OF(numbers) && length < sizeof part &&
                   text_to_u32(part + strspn(part, " "), 10, &numbers[count]);
        rest = rest[length] == ',' ? rest + length + 1 : nullptr;
    }
    *area = (GereplayRectangle){numbers[0], numbers[1], numbers[2], numbers[3]};
    return (is_valid && (count == 2 || (may_have_size && count == 4)) && area->width > 0 &&
            area->height > 0) ||
           reject(options, id,
                  may_have_size ? "X,Y or X,Y,W,H, from 0,0 (to 479,271 on a PSP) and with sizes of 1 or more"
                                : "X,Y, from 0,0 (to 479,271 on a PSP)",
                  error);
}

/* For an option that has just one value, the one that --help shows. */
static bool check_only_value(const Options *options, OptionId id, Error *error)
{
    return !option_given(options, id) || strcmp(options->given[id], option_table[id].value) == 0 ||
           reject(options, id, option_table[id].value, error);
}

static bool read_jobs(Options *options, Error *error)
{
    static const char wanted[] = "a whole number that is 1 or more";
    return read_count(options, OPTION_JOBS, wanted, &options->jobs, error) &&
           (!option_given(options, OPTION_JOBS) || options->jobs > 0 ||
            reject(options, OPTION_JOBS, wanted, error));
}

bool options_read_values(Options *options, Error *error)
{
    static const char a_draw[] = "a draw's number, from 1 to the draws that --info counts";
    static const char a_frame[] = "a sync's number, from 0 to one less than the frames that --info counts";
    options->replay = (GereplayOptions){
        .zip_member = options->given[OPTION_MEMBER],
        .timeout_seconds = DEFAULT_TIMEOUT_SECONDS,
        .texture_cache_lines = option_given(options, OPTION_TEXTURE_CACHE),
    };
    return read_count(options, OPTION_STOP_AFTER, a_draw, &options->stop_after, error) &&
           read_count(options, OPTION_STATE, a_draw, &options->state, error) &&
           read_area(options, OPTION_PIXEL, false, &options->pixel, error) &&
           read_area(options, OPTION_TRIM_TO, true, &options->trim_to, error) &&
           read_count(options, OPTION_FRAME, a_frame, &options->frame, error) && read_jobs(options, error) &&
           read_amount(options, OPTION_MAX_MSE, &options->max_mse, error) &&
           read_amount(options, OPTION_TIMEOUT, &options->replay.timeout_seconds, error) &&
           read_list(options, OPTION_PSP_LIST, GEREPLAY_INPUT_PSP_LIST, error) &&
           read_list(options, OPTION_PS1_LIST, GEREPLAY_INPUT_PS1_LIST, error) && read_cpu(options, error) &&
           read_display(options, error) && check_only_value(options, OPTION_TEXTURE_CACHE, error) &&
           check_only_value(options, OPTION_GRAPHICS, error);
}
