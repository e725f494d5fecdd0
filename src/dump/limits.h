/* What every container is held to, before any memory is taken. */
#ifndef DUMP_LIMITS_H
#define DUMP_LIMITS_H

enum {
    MAX_UNPACKED_BYTES = 1 << 30,
};

#endif
