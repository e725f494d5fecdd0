/* The results as JUnit XML, which CI services show as tests. */
#ifndef REPORT_JUNIT_H
#define REPORT_JUNIT_H

#include "report/result.h"

/* A test fails just when its result fails the run. The caller frees the text. */
bool junit_report_render(const Report *report, ByteBuffer *text, Error *error);

#endif
