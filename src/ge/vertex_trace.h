/* A look at vertices on their way through the transform, for tools that explain a draw. */
#ifndef GE_VERTEX_TRACE_H
#define GE_VERTEX_TRACE_H

#include "ge/ge.h"

/* Colours are 0xAABBGGRR. */
typedef struct {
    /* After morphing and skinning, with missing fields filled in. */
    float position[3];
    float normal[3];
    float uv[2];
    uint32_t colour;

    float clip[4];
    int32_t screen_x; /* in 1/16 pixel */
    int32_t screen_y;
    int32_t depth;
    bool out_of_range;
    bool behind;
    float texture[3]; /* s, t and q, not yet divided by w; in through mode, texels */
    uint32_t primary;
    uint32_t secondary;
    uint32_t fog; /* 255 is none */
} VertexTrace;

/* Called for each vertex of a watched draw, in order; for a patch, those that it generates. */
typedef struct {
    void *context;
    void (*vertex_seen)(void *context, const VertexTrace *vertex);
} VertexWatcher;

/* It takes effect while an observer is attached. A zeroed watcher ends it. */
void ge_watch_vertices(Ge *ge, VertexWatcher watcher);

#endif
