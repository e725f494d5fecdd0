#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_PIPE_BYTES = 1 << 16,
    MAX_LINKS = 40,
    MAX_NAME_ATTEMPTS = 100,
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777,
};

bool file_is_standard_stream(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* ---- Reading ---- */

/* Returns 0 or an errno value. `capacity` is more than the size expected, so that the end shows. */
static int read_to_end(int descriptor, size_t capacity, ByteBuffer *contents)
{
    for (;;) {
        uint8_t *const grown = realloc(contents->data, capacity);
        if (grown == nullptr) {
            return ENOMEM;
        }
        contents->data = grown;
        while (contents->size < capacity) {
            const ssize_t count = read(descriptor, grown + contents->size, capacity - contents->size);
            if (count == 0) {
                grown[contents->size] = 0;
                return 0;
            }
            if (count < 0 && errno != EINTR) {
                return errno;
            }
            contents->size += count > 0 ? (size_t)count : 0;
        }
        if (capacity > MAX_FILE_BYTES) {
            return EFBIG;
        }
        capacity = capacity < MAX_FILE_BYTES / 2 ? capacity * 2 : (size_t)MAX_FILE_BYTES + 1;
    }
}

static int read_descriptor(int descriptor, ByteBuffer *contents)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return errno;
    }
    if (!S_ISREG(status.st_mode)) {
        return read_to_end(descriptor, FIRST_PIPE_BYTES, contents);
    }
    if (status.st_size > MAX_FILE_BYTES) {
        return EFBIG;
    }
    return read_to_end(descriptor, (size_t)status.st_size + 1, contents);
}

bool file_read(const char *path, ByteBuffer *contents, Error *error)
{
    *contents = (ByteBuffer){};
    const bool standard = file_is_standard_stream(path);
    const int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    const int cause = descriptor < 0 ? errno : read_descriptor(descriptor, contents);
    if (!standard && descriptor >= 0) {
        close(descriptor);
    }
    if (cause == 0) {
        return true;
    }
    free(contents->data);
    *contents = (ByteBuffer){};
    return error_set(error, "%s: cannot read: %s", standard ? "standard input" : path,
                     cause == EFBIG ? "it is larger than the limit of 1 GiB" : strerror(cause));
}

/* ---- Writing ---- */

static bool cannot_write(const char *path, int cause, Error *error)
{
    return error_set(error, "%s: cannot write: %s", file_is_standard_stream(path) ? "standard output" : path,
                     strerror(cause));
}

/* Returns 0 or an errno value. */
static int write_and_close(int descriptor, ByteSpan contents)
{
    int cause = 0;
    for (size_t done = 0; done < contents.size && cause == 0;) {
        const ssize_t count = write(descriptor, contents.data + done, contents.size - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            cause = errno;
        }
    }
    return close(descriptor) != 0 && cause == 0 ? errno : cause;
}

bool file_is_standard_output(const char *path)
{
    return file_is_standard_stream(path) || strcmp(path, "/dev/stdout") == 0;
}

bool file_is_stream(const char *path)
{
    struct stat status;
    return file_is_standard_output(path) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool file_write_stream(const char *path, ByteSpan contents, Error *error)
{
    const int descriptor =
        file_is_standard_output(path) ? dup(STDOUT_FILENO) : open(path, O_WRONLY | O_CLOEXEC);
    const int cause = descriptor < 0 ? errno : write_and_close(descriptor, contents);
    return cause == 0 || cannot_write(path, cause, error);
}

/* Like realpath, but the file at the end of the links need not exist yet. Returns 0 or an errno value. */
static int resolve_target(const char *path, char target[PATH_MAX])
{
    char next[PATH_MAX];
    if (snprintf(next, sizeof next, "%s", path) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    for (int links = 0; links < MAX_LINKS; links++) {
        char name[PATH_MAX];
        char folder[PATH_MAX];
        char link[PATH_MAX];
        (void)snprintf(name, sizeof name, "%s", text_file_name(next));
        if (realpath(dirname(next), folder) == nullptr) {
            return errno;
        }
        if (snprintf(target, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX) {
            return ENAMETOOLONG;
        }
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length <= 0) {
            return name[0] == '\0' ? EISDIR : 0;
        }
        link[length] = '\0';
        if (snprintf(next, sizeof next, "%s/%s", link[0] == '/' ? "" : folder, link) >= PATH_MAX) {
            return ENAMETOOLONG;
        }
    }
    return ELOOP;
}

/* The address of the target's name tells apart the files that this process has staged. */
static int create_temporary(StagedFile *staged, mode_t mode)
{
    const int folder_length = (int)(text_file_name(staged->target) - staged->target);
    for (int attempt = 0; attempt < MAX_NAME_ATTEMPTS; attempt++) {
        char *const name = text_format("%.*s.gereplay-%ld-%p-%d", folder_length, staged->target,
                                       (long)getpid(), (void *)staged->target, attempt);
        const int descriptor =
            name == nullptr ? -1 : open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0) {
            staged->temporary = name;
            return descriptor;
        }
        free(name);
        if (errno != EEXIST) {
            break;
        }
    }
    return -1;
}

static int stage(const char *path, ByteSpan contents, StagedFile *staged)
{
    char target[PATH_MAX];
    const int cause = resolve_target(path, target);
    if (cause != 0) {
        return cause;
    }
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (exists ? access(target, W_OK) != 0 : errno != ENOENT) {
        return errno;
    }
    if (exists && S_ISDIR(old.st_mode)) {
        return EISDIR;
    }
    const mode_t mode = exists ? old.st_mode & PERMISSION_BITS : NEW_FILE_MODE;
    staged->target = strdup(target);
    const int descriptor = staged->target == nullptr ? -1 : create_temporary(staged, mode);
    if (descriptor < 0) {
        return errno;
    }
    if (exists) {
        /* Undoes the umask. Some file systems have no modes, and refuse. */
        (void)fchmod(descriptor, mode);
    }
    return write_and_close(descriptor, contents);
}

bool staged_file_create(const char *path, ByteSpan contents, StagedFile *staged, Error *error)
{
    *staged = (StagedFile){};
    const int cause = stage(path, contents, staged);
    if (cause == 0 && staged->target != nullptr) {
        return true;
    }
    staged_file_release(staged);
    cannot_write(path, cause, error);
    return false;
}

bool staged_file_commit(StagedFile *staged, Error *error)
{
    if (rename(staged->temporary, staged->target) != 0) {
        return cannot_write(staged->target, errno, error);
    }
    free(staged->temporary);
    staged->temporary = nullptr;
    return true;
}

void staged_file_release(StagedFile *staged)
{
    if (staged->temporary != nullptr) {
        unlink(staged->temporary);
    }
    free(staged->temporary);
    free(staged->target);
    *staged = (StagedFile){};
}

bool file_write(const char *path, ByteSpan contents, Error *error)
{
    if (file_is_stream(path)) {
        return file_write_stream(path, contents, error);
    }
    StagedFile staged;
    const bool written =
        staged_file_create(path, contents, &staged, error) && staged_file_commit(&staged, error);
    staged_file_release(&staged);
    return written;
}
