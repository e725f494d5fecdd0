#include "dump/zip_memory.h"

static voidpf open_memory(voidpf opaque, [[maybe_unused]] const void *name, [[maybe_unused]] int mode)
{
    return opaque;
}

static uLong read_memory(voidpf opaque, [[maybe_unused]] voidpf stream, void *bytes, uLong size)
{
    ZipMemory *const memory = opaque;
    const size_t left = memory->file.size - memory->position;
    const size_t count = size < left ? size : left;
    memcpy(bytes, memory->file.data + memory->position, count);
    memory->position += count;
    return count;
}

static ZPOS64_T tell_memory(voidpf opaque, [[maybe_unused]] voidpf stream)
{
    return ((const ZipMemory *)opaque)->position;
}

static long seek_memory(voidpf opaque, [[maybe_unused]] voidpf stream, ZPOS64_T offset, int origin)
{
    ZipMemory *const memory = opaque;
    size_t from = 0;
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) {
        from = memory->position;
    } else if (origin == ZLIB_FILEFUNC_SEEK_END) {
        from = memory->file.size;
    }
    if (offset > memory->file.size - from) {
        return -1;
    }
    memory->position = from + offset;
    return 0;
}

static int succeed([[maybe_unused]] voidpf opaque, [[maybe_unused]] voidpf stream)
{
    return 0;
}

/* minizip asks after a short read. Told of no error, it would take the missing bytes for zeros. */
static int report_error([[maybe_unused]] voidpf opaque, [[maybe_unused]] voidpf stream)
{
    return 1;
}

unzFile zip_memory_open(ZipMemory *memory)
{
    zlib_filefunc64_def functions = {
        .zopen64_file = open_memory,
        .zread_file = read_memory,
        .ztell64_file = tell_memory,
        .zseek64_file = seek_memory,
        .zclose_file = succeed,
        .zerror_file = report_error,
        .opaque = memory,
    };
    return unzOpen2_64("", &functions);
}
