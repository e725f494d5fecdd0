/* Probes: values that VRAM should hold right after given draws. */
#ifndef COMPARE_PROBES_H
#define COMPARE_PROBES_H

#include "base/bytes.h"
#include "base/clock.h"
#include "base/error.h"

typedef struct {
    uint32_t line; /* of the file */
    uint32_t draw;
    uint32_t offset;
    uint32_t bytes;
    uint32_t mask;
    uint32_t expected;
    uint32_t actual; /* masked; set by probes_check */
    char *label;
} Probe;

typedef struct {
    Probe *items;
    size_t count;
} ProbeList;

typedef struct {
    size_t total;
    ProbeList failures;
} ProbeOutcome;

/* Reads a table of probes, and sorts them by draw. Errors give the line and the cause. */
bool probes_parse(ByteSpan file, ProbeList *probes, Error *error);
void probes_free(ProbeList *probes);

/* Checks the probes of the file at `path`, leaving the replay at the last draw probed. The caller frees
 * the failures. Errors name the file. */
bool probes_check(const char *path, Gereplay *replay, Deadline deadline, ProbeOutcome *outcome, Error *error);

#endif
