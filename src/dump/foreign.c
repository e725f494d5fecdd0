#include "dump/foreign.h"

#include "dump/ppdmp.h"

typedef struct {
    const char *magic;
    const char *what;
    const char *advice;
} ForeignKind;

static const char unpack[] = "unpack it and give the dump inside, or pack that as a zip";
static const char give_the_dump[] = "give the dump, and name the picture with --compare";
static const char download[] = "download the dump itself, not the page about it";

static const ForeignKind kinds[] = {
    {"\xFF\xD8\xFF", "a JPEG picture", "JPEG changes pixels, so give a dump, or a screenshot saved as PNG"},
    {"\x89PNG", "a PNG picture", give_the_dump},
    {"BM", "a BMP picture", give_the_dump},
    {"GIF8", "a GIF picture", "give a dump, or a screenshot saved as PNG"},
    {"7z\xBC\xAF\x27\x1C", "a 7z archive", unpack},
    {"Rar!\x1A\x07", "a RAR archive", unpack},
    {"\x1F\x8B", "a gzip file", unpack},
    {"BZh", "a bzip2 file", unpack},
    {"PK\x03\x04", "a zip within a zip", "unpack the outer one first"},
    {"<!DOCTYPE", "a web page", download},
    {"<!doctype", "a web page", download},
    {"<html", "a web page", download},
    {"version https://git-lfs", "a Git LFS pointer", "fetch the dump with `git lfs pull`"},
};

bool refuse_foreign_file(ByteSpan file, Error *error)
{
    if (file.size == 0) {
        return error_set(error, "the file is empty; record or download it again");
    }
    if (file.size < PPDMP_MAGIC_BYTES && memcmp(file.data, PPDMP_MAGIC, file.size) == 0) {
        return error_set(
            error, "cut short: its signature needs %d bytes but %zu remain; record or download it again",
            PPDMP_MAGIC_BYTES, file.size);
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const size_t length = strlen(kinds[i].magic);
        if (file.size >= length && memcmp(file.data, kinds[i].magic, length) == 0) {
            return error_set(error, "this is %s, not a dump; %s", kinds[i].what, kinds[i].advice);
        }
    }
    return error_set(error,
                     "not a dump: it does not start like a .ppdmp, a .psxgpu or a zip; for an image of "
                     "main RAM, give --psp-list or --ps1-list");
}
