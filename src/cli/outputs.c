#include "cli/outputs.h"

#include "base/array.h"
#include "base/file.h"
#include "cli/interrupt.h"

#include <errno.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NEW_FOLDER_MODE = 0777,
};

typedef struct {
    dev_t device;
    ino_t inode;
} FileIdentity;

/* A pipe or a device cannot take back what it was given, so its contents wait in memory. */
typedef struct {
    char *path;
    ByteBuffer contents;
} Stream;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct Pending {
    FileIdentity *protected_files;
    size_t protected_count;
    bool protected_are_sorted;
    StagedFile *files;
    size_t file_count;
    Stream *streams;
    size_t stream_count;
    char **new_folders;
    size_t new_folder_count;
    bool failed;
    Error failure;
} pending;

static bool out_of_memory(Error *error)
{
    return error_set(error, "out of memory");
}

/* A folder that got a committed file is not empty, and stays. */
static void remove_uncommitted(void)
{
    for (size_t i = 0; i < pending.file_count; i++) {
        staged_file_release(&pending.files[i]);
    }
    for (size_t i = pending.new_folder_count; i-- > 0;) {
        rmdir(pending.new_folders[i]);
    }
}

/* The lock is never released: the process is about to end. */
static void on_interrupt(void)
{
    pthread_mutex_lock(&lock);
    remove_uncommitted();
}

bool outputs_begin(Error *error)
{
    return interrupt_watch(on_interrupt, error);
}

static int by_identity(const void *first, const void *second)
{
    const FileIdentity *const a = first;
    const FileIdentity *const b = second;
    if (a->device != b->device) {
        return a->device < b->device ? -1 : 1;
    }
    return (a->inode > b->inode) - (a->inode < b->inode);
}

bool outputs_protect(const char *path, Error *error)
{
    struct stat status;
    if (path == nullptr ||
        (file_is_standard_stream(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0) {
        return true;
    }
    pthread_mutex_lock(&lock);
    FileIdentity *const grown =
        array_make_room(pending.protected_files, pending.protected_count, sizeof *grown);
    if (grown != nullptr) {
        pending.protected_files = grown;
        grown[pending.protected_count++] = (FileIdentity){status.st_dev, status.st_ino};
        pending.protected_are_sorted = false;
    }
    pthread_mutex_unlock(&lock);
    return grown != nullptr || out_of_memory(error);
}

static bool is_protected(const char *path)
{
    struct stat status;
    if (pending.protected_count == 0 || stat(path, &status) != 0) {
        return false;
    }
    const FileIdentity identity = {status.st_dev, status.st_ino};
    if (!pending.protected_are_sorted) {
        qsort(pending.protected_files, pending.protected_count, sizeof identity, by_identity);
        pending.protected_are_sorted = true;
    }
    return bsearch(&identity, pending.protected_files, pending.protected_count, sizeof identity,
                   by_identity) != nullptr;
}

static bool create_folder(const char *path, size_t length, Error *error)
{
    char *const folder = strndup(path, length);
    char **const grown =
        (char **)array_make_room((void *)pending.new_folders, pending.new_folder_count, sizeof *grown);
    if (grown != nullptr) {
        pending.new_folders = grown;
    }
    if (folder == nullptr || grown == nullptr) {
        free(folder);
        return out_of_memory(error);
    }
    if (mkdir(folder, NEW_FOLDER_MODE) == 0) {
        grown[pending.new_folder_count++] = folder;
        return true;
    }
    const bool exists =
        errno == EEXIST || error_set(error, "%s: cannot create the folder: %s", folder, strerror(errno));
    free(folder);
    return exists;
}

static bool create_folders_to(const char *path, Error *error)
{
    for (const char *slash = strchr(path + 1, '/'); slash != nullptr; slash = strchr(slash + 1, '/')) {
        if (!create_folder(path, (size_t)(slash - path), error)) {
            return false;
        }
    }
    return true;
}

static bool add_file(const char *path, ByteSpan contents, OutputKind kind, Error *error)
{
    if (kind != OUTPUT_REFERENCE && is_protected(path)) {
        return error_set(
            error, "%s: not overwritten, because it is an input or a reference; choose another name", path);
    }
    StagedFile *const grown = array_make_room(pending.files, pending.file_count, sizeof *grown);
    if (grown == nullptr) {
        return out_of_memory(error);
    }
    pending.files = grown;
    if ((kind != OUTPUT_PLAIN && !create_folders_to(path, error)) ||
        !staged_file_create(path, contents, &grown[pending.file_count], error)) {
        return false;
    }
    pending.file_count++;
    return true;
}

static bool add_stream(const char *path, ByteBuffer *contents, Error *error)
{
    Stream *const grown = array_make_room(pending.streams, pending.stream_count, sizeof *grown);
    if (grown == nullptr) {
        return out_of_memory(error);
    }
    pending.streams = grown;
    Stream *const stream = &grown[pending.stream_count++];
    *stream = (Stream){strdup(path), *contents};
    *contents = (ByteBuffer){};
    return stream->path != nullptr || out_of_memory(error);
}

bool outputs_add(const char *path, ByteBuffer contents, OutputKind kind, Error *error)
{
    pthread_mutex_lock(&lock);
    const bool added = file_is_stream(path)
                           ? add_stream(path, &contents, error)
                           : add_file(path, (ByteSpan){contents.data, contents.size}, kind, error);
    if (!added && !pending.failed) {
        pending.failed = true;
        pending.failure = *error;
    }
    pthread_mutex_unlock(&lock);
    free(contents.data);
    return added;
}

bool outputs_add_copy(const char *path, ByteSpan contents, Error *error)
{
    const ByteBuffer copy = {malloc(contents.size), contents.size};
    if (copy.data == nullptr) {
        return out_of_memory(error);
    }
    memcpy(copy.data, contents.data, contents.size);
    return outputs_add(path, copy, OUTPUT_PLAIN, error);
}

bool outputs_add_picture(const char *path, const GereplayPicture *picture, bool keep_alpha, PngEffort effort,
                         OutputKind kind, Error *error)
{
    ByteBuffer file;
    if (!png_file_encode(picture, keep_alpha, effort, &file, error)) {
        return error_prefix(error, path);
    }
    return outputs_add(path, file, kind, error);
}

bool outputs_failed(void)
{
    pthread_mutex_lock(&lock);
    const bool failed = pending.failed;
    pthread_mutex_unlock(&lock);
    return failed;
}

static int by_target(const void *first, const void *second)
{
    return strcmp(((const StagedFile *)first)->target, ((const StagedFile *)second)->target);
}

static bool check_files(Error *error)
{
    if (pending.failed) {
        *error = pending.failure;
        return false;
    }
    if (pending.file_count > 1) {
        qsort(pending.files, pending.file_count, sizeof *pending.files, by_target);
    }
    for (size_t i = 1; i < pending.file_count; i++) {
        if (by_target(&pending.files[i - 1], &pending.files[i]) == 0) {
            return error_set(error, "%s: two outputs would both be written here", pending.files[i].target);
        }
    }
    return true;
}

bool outputs_commit(Error *error)
{
    pthread_mutex_lock(&lock);
    bool committed = check_files(error);
    pthread_mutex_unlock(&lock);

    /* Streams go first, since they are the likelier to fail, and without the lock, since they can block. */
    for (size_t i = 0; i < pending.stream_count && committed; i++) {
        const Stream *const stream = &pending.streams[i];
        committed =
            file_write_stream(stream->path, (ByteSpan){stream->contents.data, stream->contents.size}, error);
    }

    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < pending.file_count && committed; i++) {
        committed = staged_file_commit(&pending.files[i], error);
    }
    pthread_mutex_unlock(&lock);
    return committed;
}

void outputs_end(void)
{
    pthread_mutex_lock(&lock);
    remove_uncommitted();
    for (size_t i = 0; i < pending.stream_count; i++) {
        free(pending.streams[i].path);
        free(pending.streams[i].contents.data);
    }
    for (size_t i = 0; i < pending.new_folder_count; i++) {
        free(pending.new_folders[i]);
    }
    free(pending.protected_files);
    free(pending.files);
    free(pending.streams);
    free((void *)pending.new_folders);
    pending = (struct Pending){};
    pthread_mutex_unlock(&lock);
}
