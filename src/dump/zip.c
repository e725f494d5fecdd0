#include "dump/zip.h"

#include "dump/limits.h"
#include "dump/psxgpu_unpack.h"
#include "dump/zip_memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    START_BYTES = 512, /* enough to tell a dump by */
    ENCRYPTED_FLAG = 1,
    STORED_METHOD = 0,
    MAX_DEFLATE_RATIO = 1032,
};

/* Why a member might be the one to unpack, from the weakest reason to the strongest. */
typedef enum {
    CLAIM_NONE,
    CLAIM_UNREADABLE, /* it could be anything; unpacking it says what is wrong */
    CLAIM_COMPRESSED, /* as PS1 dumps often are, but so are other files */
    CLAIM_NAMED_LIKE_DUMP,
    CLAIM_DUMP,
    CLAIM_WANTED_BASE_NAME,
    CLAIM_WANTED_NAME,
} Claim;

typedef struct {
    unz_file_info64 info;
    unz64_file_pos place;
    char name[ZIP_NAME_BYTES];
    Claim claim;
} Entry;

typedef struct {
    unzFile zip;
    size_t file_size;
    const char *wanted;
    DumpTest *is_dump;
    Entry best;
    ZipMember *member;
} Search;

bool zip_recognises(ByteSpan file)
{
    return file.size >= 4 && (memcmp(file.data, "PK\3\4", 4) == 0 || memcmp(file.data, "PK\5\6", 4) == 0);
}

static const char *base_name(const char *name)
{
    const char *const slash = strrchr(name, '/');
    return slash == nullptr ? name : slash + 1;
}

/* macOS adds a "._NAME" with each file's resource fork. */
static bool is_clutter(const char *name)
{
    return base_name(name)[0] == '\0' || strncmp(base_name(name), "._", 2) == 0;
}

static bool is_named_like_dump(const char *name)
{
    static const char *const endings[] = {".ppdmp", ".psxgpu", ".psxgpu.zst", ".psxgpu.xz"};
    const size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (length >= strlen(endings[i]) && strcasecmp(name + length - strlen(endings[i]), endings[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_encrypted(const Entry *entry)
{
    return (entry->info.flag & ENCRYPTED_FLAG) != 0;
}

static bool has_known_method(const Entry *entry)
{
    return entry->info.compression_method == STORED_METHOD || entry->info.compression_method == Z_DEFLATED;
}

static Claim claim_by_content(const Search *search, const Entry *entry)
{
    uint8_t start[START_BYTES];
    int size = -1;
    if (!is_encrypted(entry) && has_known_method(entry) && unzOpenCurrentFile(search->zip) == UNZ_OK) {
        size = unzReadCurrentFile(search->zip, start, sizeof start);
        unzCloseCurrentFile(search->zip);
    }
    if (size < 0) {
        /* An earlier dump must not quietly stand in for a last one that cannot be read. */
        return is_named_like_dump(entry->name) ? CLAIM_DUMP : CLAIM_UNREADABLE;
    }
    const ByteSpan content = {start, (size_t)size};
    if (search->is_dump(content)) {
        return psxgpu_is_packed(content) && !is_named_like_dump(entry->name) ? CLAIM_COMPRESSED : CLAIM_DUMP;
    }
    return is_named_like_dump(entry->name) ? CLAIM_NAMED_LIKE_DUMP : CLAIM_NONE;
}

static Claim claim_of(const Search *search, const Entry *entry)
{
    if (search->wanted != nullptr && strcmp(entry->name, search->wanted) == 0) {
        return CLAIM_WANTED_NAME;
    }
    if (is_clutter(entry->name)) {
        return CLAIM_NONE;
    }
    if (search->wanted != nullptr && strcmp(base_name(entry->name), search->wanted) == 0) {
        return CLAIM_WANTED_BASE_NAME;
    }
    return claim_by_content(search, entry);
}

/* Control characters in a name would act on the terminal that shows it. */
static void make_printable(char *name)
{
    for (; *name != '\0'; name++) {
        if ((unsigned char)*name < ' ' || *name == '\x7F') {
            *name = '?';
        }
    }
}

static void list_other_dump(ZipMember *member, const char *name)
{
    static const char more[] = ", ...";
    const size_t used = strlen(member->others);
    char *const end = member->others + used;
    const size_t room = sizeof member->others - used;
    if (strlen(name) + sizeof ", \"\"" + sizeof more <= room) {
        snprintf(end, room, "%s\"%s\"", used > 0 ? ", " : "", name);
    } else if (end[-1] == '"') {
        memcpy(end, more, sizeof more);
    }
}

/* Of equal claims, the later one wins. */
static void weigh_entry(Search *search, const Entry *entry)
{
    const Entry *const loser = entry->claim >= search->best.claim ? &search->best : entry;
    if (loser->claim >= CLAIM_DUMP) {
        list_other_dump(search->member, loser->name);
    }
    if (loser != entry) {
        search->best = *entry;
    }
}

static bool search_directory(Search *search, Error *error)
{
    unz_global_info64 directory = {};
    unzGetGlobalInfo64(search->zip, &directory);
    size_t unclaimed_bytes = search->file_size;
    for (ZPOS64_T i = 0; i < directory.number_entry; i++) {
        Entry entry = {};
        if ((i == 0 ? unzGoToFirstFile(search->zip) : unzGoToNextFile(search->zip)) != UNZ_OK ||
            unzGetCurrentFileInfo64(search->zip, &entry.info, entry.name, sizeof entry.name - 1, nullptr, 0,
                                    nullptr, 0) != UNZ_OK ||
            unzGetFilePos64(search->zip, &entry.place) != UNZ_OK) {
            return error_set(error,
                             "damaged: the zip lists %llu members but %llu can be read; download it again",
                             (unsigned long long)directory.number_entry, (unsigned long long)i);
        }
        if (entry.info.compressed_size > unclaimed_bytes) {
            return error_set(error,
                             "damaged: the zip's members need more than its %zu bytes; download it again",
                             search->file_size);
        }
        unclaimed_bytes -= entry.info.compressed_size;
        entry.claim = claim_of(search, &entry);
        make_printable(entry.name);
        weigh_entry(search, &entry);
    }
    return true;
}

static bool check_choice(const Search *search, Error *error)
{
    if (search->wanted != nullptr && search->best.claim < CLAIM_WANTED_BASE_NAME) {
        if (search->best.claim != CLAIM_DUMP) {
            return error_set(error, "this zip has no member \"%s\", and no dump", search->wanted);
        }
        list_other_dump(search->member, search->best.name);
        return error_set(error, "this zip has no member \"%s\"; its dumps are %s", search->wanted,
                         search->member->others);
    }
    if (search->best.claim == CLAIM_NONE) {
        return error_set(error, "this zip holds no dump; give one with a .ppdmp or .psxgpu file in it, and "
                                "unpack any archive within it first");
    }
    return true;
}

static bool check_entry(const Entry *entry, Error *error)
{
    const unsigned long long size = entry->info.uncompressed_size;
    const unsigned long long packed_size = entry->info.compressed_size;
    if (is_encrypted(entry)) {
        return error_set(error, "it is encrypted; unpack the zip with its password, and give the dump");
    }
    if (!has_known_method(entry)) {
        return error_set(error,
                         "it is packed by zip method %lu, not deflate; unpack the zip, and give the dump",
                         entry->info.compression_method);
    }
    if (size > MAX_UNPACKED_BYTES) {
        return error_set(error, "too large: it unpacks to %llu bytes, and the limit is 1 GiB", size);
    }
    if (size > packed_size * MAX_DEFLATE_RATIO) {
        return error_set(
            error, "damaged: its %llu packed bytes cannot give the %llu that it claims; download it again",
            packed_size, size);
    }
    return true;
}

static bool read_entry(unzFile zip, const Entry *entry, ByteBuffer bytes, Error *error)
{
    if (unzGoToFilePos64(zip, &entry->place) != UNZ_OK || unzOpenCurrentFile(zip) != UNZ_OK) {
        return error_set(error, "damaged: its header and the zip's directory disagree; download it again");
    }
    const int count = unzReadCurrentFile(zip, bytes.data, (unsigned)bytes.size);
    const unsigned long long unpacked = unztell64(zip);
    const int verdict = unzCloseCurrentFile(zip);
    if (count < 0 || (size_t)count != bytes.size) {
        return error_set(error, "damaged: it should unpack to %zu bytes but gives %llu; download it again",
                         bytes.size, unpacked);
    }
    return verdict == UNZ_OK || error_set(error, "damaged: its checksum is wrong; download it again");
}

static bool unpack_entry(unzFile zip, const Entry *entry, ByteBuffer *unpacked, Error *error)
{
    if (!check_entry(entry, error)) {
        return false;
    }
    const ByteBuffer bytes = {malloc(entry->info.uncompressed_size + 1), entry->info.uncompressed_size};
    if (bytes.data == nullptr) {
        return error_set(error, "not enough memory for its %zu bytes", bytes.size);
    }
    if (!read_entry(zip, entry, bytes, error)) {
        free(bytes.data);
        return false;
    }
    *unpacked = bytes;
    return true;
}

bool zip_unpack_dump(ByteSpan file, const char *wanted, DumpTest *is_dump, ZipMember *member, Error *error)
{
    *member = (ZipMember){};
    ZipMemory memory = {file, 0};
    Search search = {.file_size = file.size, .wanted = wanted, .is_dump = is_dump, .member = member};
    search.zip = zip_memory_open(&memory);
    if (search.zip == nullptr) {
        if (file.data[2] == '\5') {
            return error_set(error, "this zip is empty, and so holds no dump; pack it again");
        }
        return error_set(error,
                         "cut short or damaged: a zip ends with its directory, and these %zu bytes do "
                         "not; download it again",
                         file.size);
    }
    bool done = search_directory(&search, error) && check_choice(&search, error);
    if (done) {
        memcpy(member->name, search.best.name, sizeof member->name);
        done = unpack_entry(search.zip, &search.best, &member->bytes, error) ||
               error_prefix(error, member->name);
    }
    unzClose(search.zip);
    return done;
}
