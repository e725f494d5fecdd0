/* The JSON report, which docs/report.md describes. */
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include "report/result.h"

enum {
    REPORT_SCHEMA = 1,
};

/* One line a result. The caller frees the text, which has a zero byte after its end. */
bool json_report_render(const Report *report, ByteBuffer *text, Error *error);

#endif
