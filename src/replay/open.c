/* From a file to a machine: out of any zip, and on to the console that knows its content. */
#include "base/cpu.h"
#include "base/file.h"
#include "dump/foreign.h"
#include "dump/zip.h"
#include "replay/handle.h"

#include <stdlib.h>

static const Console *console_for_dump(ByteSpan file)
{
    static const Console *const consoles[] = {&psp_console, &ps1_console};
    for (size_t i = 0; i < COUNT_OF(consoles); i++) {
        if (consoles[i]->recognises(file)) {
            return consoles[i];
        }
    }
    return nullptr;
}

static bool is_dump(ByteSpan start)
{
    return console_for_dump(start) != nullptr;
}

static const Console *console_for(ByteSpan file, GereplayInput input)
{
    switch (input) {
    case GEREPLAY_INPUT_PSP_LIST:
        return &psp_console;
    case GEREPLAY_INPUT_PS1_LIST:
        return &ps1_console;
    default:
        return console_for_dump(file);
    }
}

static bool settle_options(const GereplayOptions *given, GereplayOptions *options, Error *error)
{
    static const char *const cpu_names[] = {"best", "baseline", "avx2", "avx512"};
    *options = given != nullptr ? *given : (GereplayOptions){};
    if ((unsigned)options->input > GEREPLAY_INPUT_PS1_LIST || (unsigned)options->cpu > GEREPLAY_CPU_AVX512) {
        return error_set(error, "the options name an unknown kind of input or instruction set");
    }
    const GereplayCpu best = cpu_best();
    if (options->cpu > best) {
        return error_set(error, "this processor cannot run %s; the most that it has is %s",
                         cpu_names[options->cpu], cpu_names[best]);
    }
    if (options->cpu == GEREPLAY_CPU_BEST) {
        options->cpu = best;
    }
    return true;
}

static bool open_machine(Gereplay *replay, ByteSpan file, const GereplayOptions *options, Error *error)
{
    replay->console = console_for(file, options->input);
    if (replay->console == nullptr) {
        return refuse_foreign_file(file, error);
    }
    replay->machine = replay->console->open(file, options, error);
    return replay->machine != nullptr;
}

static bool note_other_dumps(Gereplay *replay, const ZipMember *member, Error *error)
{
    Error notice;
    error_set(&notice, "%s: using its last dump, \"%s\"; --member picks another: %s", replay->name,
              member->name, member->others);
    replay->notice = strdup(notice.message);
    return replay->notice != nullptr || error_set(error, "not enough memory");
}

/* If the caller lends `owner`, the zip is freed before its member is unpacked in turn. */
static bool open_zip(Gereplay *replay, ByteSpan file, ByteBuffer *owner, const GereplayOptions *options,
                     Error *error)
{
    ZipMember member;
    if (!zip_unpack_dump(file, options->zip_member, is_dump, &member, error)) {
        return false;
    }
    if (owner != nullptr) {
        free(owner->data);
        *owner = (ByteBuffer){};
    }
    const bool opened =
        open_machine(replay, (ByteSpan){member.bytes.data, member.bytes.size}, options, error);
    free(member.bytes.data);
    if (!opened) {
        return error_prefix(error, member.name);
    }
    return options->zip_member != nullptr || member.others[0] == '\0' ||
           note_other_dumps(replay, &member, error);
}

static bool open_content(Gereplay *replay, ByteSpan file, ByteBuffer *owner, const GereplayOptions *given,
                         Error *error)
{
    GereplayOptions options;
    if (!settle_options(given, &options, error)) {
        return false;
    }
    replay->timeout_seconds = options.timeout_seconds;
    if (options.input == GEREPLAY_INPUT_DUMP && zip_recognises(file)) {
        return open_zip(replay, file, owner, &options, error);
    }
    if (options.zip_member != nullptr) {
        return error_set(error, "not a zip, so it has no member \"%s\"; leave out --member",
                         options.zip_member);
    }
    return open_machine(replay, file, &options, error);
}

static Gereplay *open_named(ByteSpan file, ByteBuffer *owner, const char *name,
                            const GereplayOptions *options, Error *error)
{
    Gereplay *const replay = calloc(1, sizeof *replay);
    if (replay != nullptr) {
        replay->name = strdup(name);
        replay->reached = (Stop){.after_draw = NO_STOP, .at_frame = NO_STOP};
    }
    if (replay == nullptr || replay->name == nullptr) {
        error_set(error, "not enough memory");
    } else if (open_content(replay, file, owner, options, error)) {
        return replay;
    }
    error_prefix(error, name);
    gereplay_close(replay);
    return nullptr;
}

Gereplay *gereplay_open_memory(const void *bytes, size_t size, const char *name,
                               const GereplayOptions *options, GereplayError *error)
{
    return open_named((ByteSpan){bytes, size}, nullptr, name != nullptr ? name : "dump", options, error);
}

Gereplay *gereplay_open(const char *path, const GereplayOptions *options, GereplayError *error)
{
    ByteBuffer file;
    if (!file_read(path, &file, error)) {
        return nullptr;
    }
    const char *const name = strcmp(path, "-") == 0 ? "standard input" : path;
    Gereplay *const replay = open_named((ByteSpan){file.data, file.size}, &file, name, options, error);
    free(file.data);
    return replay;
}

void gereplay_close(Gereplay *replay)
{
    if (replay == nullptr) {
        return;
    }
    if (replay->machine != nullptr) {
        replay->console->close(replay->machine);
    }
    free(replay->name);
    free(replay->notice);
    free(replay);
}
