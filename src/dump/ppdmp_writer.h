/* Making a version 6 frame dump in memory. */
#ifndef DUMP_PPDMP_WRITER_H
#define DUMP_PPDMP_WRITER_H

#include "dump/ppdmp.h"

typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} GrowingBytes;

typedef struct StoredPayload StoredPayload;

/* A zeroed writer is an empty dump. */
typedef struct {
    char disc_id[DISC_ID_BYTES + 1];
    GrowingBytes table;
    GrowingBytes data;
    StoredPayload *stored; /* a hash table */
    size_t stored_count;
    size_t stored_capacity;
    bool too_large; /* ppdmp_writer_encode reports it */
} PpdmpWriter;

/* Appends a record, and returns its payload's offset. `type` is a RecordType, plus the mip level for a
 * texture. Identical payloads are stored once, and each starts at a multiple of 16. */
uint32_t ppdmp_writer_add(PpdmpWriter *writer, uint32_t type, const void *payload, size_t size);

/* The same for a payload that is followed by `context_size` more bytes, which are stored with it but are
 * not part of the record: those that a draw reads past the payload's end. */
uint32_t ppdmp_writer_add_with_context(PpdmpWriter *writer, uint32_t type, const void *payload, size_t size,
                                       size_t context_size);

/* The caller frees the file's bytes. More records may be added afterwards. */
bool ppdmp_writer_encode(const PpdmpWriter *writer, ByteBuffer *file, Error *error);

/* Leaves the writer zeroed. */
void ppdmp_writer_free(PpdmpWriter *writer);

#endif
