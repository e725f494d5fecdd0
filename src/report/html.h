/* The results as one self-contained page, with pictures of the failures. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "base/bytes.h"
#include "base/error.h"

typedef struct HtmlReport HtmlReport;

/* nullptr if memory runs out. */
HtmlReport *html_report_create(void);

/* Accepts nullptr. */
void html_report_destroy(HtmlReport *report);

/* Offers the pictures of the failure called `name`; they are not needed after the call. The page keeps
 * those with the greatest `badness` that fit its size limit, whatever the order of the calls. Several
 * threads may call at once. If memory runs out, html_report_render fails. */
void html_report_add_pictures(HtmlReport *report, const char *name, double badness,
                              const GereplayPicture *actual, const GereplayPicture *expected);

/* Follows html_report_add_pictures for the same name. Bit k of a pixel says that it comes from entry k
 * of the result's `blame`, which has at most 20. */
void html_report_add_suspects(HtmlReport *report, const char *name, uint32_t width, uint32_t height,
                              const uint32_t *suspect_bits);

/* Builds the page around the text of the JSON report. The caller frees the page. */
bool html_report_render(HtmlReport *report, const char *report_json, ByteBuffer *page, Error *error);

#endif
