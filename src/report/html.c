/* A thousand pairs of whole frames would take some 400 MB. So each failure gets a close-up of its worst
 * pixel, and the worst failures also get their whole frames, until the page is full. */
#include "report/html.h"

#include "report/html_gallery.h"
#include "report/html_json.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    PAGE_LIMIT_BYTES = 24 * 1000 * 1000,
    CLOSE_UPS_LIMIT_BYTES = PAGE_LIMIT_BYTES / 2,
    CLOSE_UP_WIDTH = 64,
    CLOSE_UP_HEIGHT = 48,
    MAX_FRAME_PIXELS = 1920 * 1080, /* one larger picture could crowd out all the others */
};

/* It has a placeholder for each of the style, the data and the scripts, in that order. */
static const unsigned char TEMPLATE[] = {
#embed "html/page.html" suffix(, '\0')
};

static const unsigned char STYLE[] = {
#embed "html/page.css" suffix(, '\0')
};

static const unsigned char SCRIPTS[] = {
#embed "html/elements.js" suffix(, )
#embed "html/viewer.js" suffix(, )
#embed "html/details.js" suffix(, )
#embed "html/list.js" suffix(, '\0')
};

static const char BEFORE_REPORT[] = "{\"report\":";
static const char BEFORE_CLOSE_UPS[] = ",\n\"closeUps\":[";
static const char BEFORE_FRAMES[] = "],\n\"frames\":[";
static const char AFTER_FRAMES[] = "]}";

struct HtmlReport {
    pthread_mutex_t lock; /* never held while a picture is compressed */
    Gallery close_ups;
    Gallery frames;
    bool out_of_memory;
};

HtmlReport *html_report_create(void)
{
    HtmlReport *report = calloc(1, sizeof *report);
    if (report == nullptr || pthread_mutex_init(&report->lock, nullptr) != 0) {
        free(report);
        return nullptr;
    }
    report->close_ups.limit = CLOSE_UPS_LIMIT_BYTES;
    report->frames.limit = PAGE_LIMIT_BYTES;
    return report;
}

void html_report_destroy(HtmlReport *report)
{
    if (report != nullptr) {
        gallery_free(&report->frames);
        gallery_free(&report->close_ups);
        pthread_mutex_destroy(&report->lock);
        free(report);
    }
}

/* The start of a window that is centred as nearly as the frame's edges allow. */
static uint32_t window_start(uint32_t centre, uint32_t window, uint32_t frame)
{
    const uint32_t start = centre > window / 2 ? centre - window / 2 : 0;
    return start < frame - window ? start : frame - window;
}

static GereplayRectangle close_up_area(const GereplayPicture *actual, const GereplayPicture *expected)
{
    GereplayComparison comparison = {};
    Error error;
    gereplay_compare(actual, expected, false, &comparison, &error);
    const uint32_t width = actual->width < CLOSE_UP_WIDTH ? actual->width : CLOSE_UP_WIDTH;
    const uint32_t height = actual->height < CLOSE_UP_HEIGHT ? actual->height : CLOSE_UP_HEIGHT;
    return (GereplayRectangle){window_start(comparison.worst_x, width, actual->width),
                               window_start(comparison.worst_y, height, actual->height), width, height};
}

static void offer_pictures(HtmlReport *report, Gallery *gallery, const char *name, double badness,
                           const GereplayPicture *actual, const GereplayPicture *expected)
{
    pthread_mutex_lock(&report->lock);
    const bool has_room = gallery_has_room_for(gallery, name, badness);
    pthread_mutex_unlock(&report->lock);
    if (!has_room) {
        return;
    }
    const GereplayRectangle area = gallery == &report->close_ups
                                       ? close_up_area(actual, expected)
                                       : (GereplayRectangle){0, 0, actual->width, actual->height};
    char *json = html_json_pictures(name, area, actual, expected);

    pthread_mutex_lock(&report->lock);
    report->out_of_memory |= !gallery_add(gallery, name, badness, area, json);
    pthread_mutex_unlock(&report->lock);
}

void html_report_add_pictures(HtmlReport *report, const char *name, double badness,
                              const GereplayPicture *actual, const GereplayPicture *expected)
{
    if (actual->width != expected->width || actual->height != expected->height) {
        return;
    }
    offer_pictures(report, &report->close_ups, name, badness, actual, expected);
    if ((uint64_t)actual->width * actual->height <= MAX_FRAME_PIXELS) {
        offer_pictures(report, &report->frames, name, badness, actual, expected);
    }
}

static void offer_suspects(HtmlReport *report, Gallery *gallery, const char *name, uint32_t width,
                           uint32_t height, const uint32_t *suspect_bits)
{
    pthread_mutex_lock(&report->lock);
    GalleryEntry *entry = gallery_find(gallery, name);
    const GereplayRectangle area = entry != nullptr ? entry->area : (GereplayRectangle){};
    pthread_mutex_unlock(&report->lock);
    if (area.width == 0 || area.x + area.width > width || area.y + area.height > height) {
        return;
    }
    char *picture = html_json_suspect_picture(area, width, suspect_bits);

    pthread_mutex_lock(&report->lock);
    entry = gallery_find(gallery, name); /* another thread may have pushed it out meanwhile */
    if (entry != nullptr) {
        char *json = picture != nullptr ? html_json_with_suspects(entry->json, picture) : nullptr;
        if (json != nullptr) {
            gallery_replace_json(gallery, entry, json);
        } else {
            report->out_of_memory = true;
        }
    }
    pthread_mutex_unlock(&report->lock);
    free(picture);
}

void html_report_add_suspects(HtmlReport *report, const char *name, uint32_t width, uint32_t height,
                              const uint32_t *suspect_bits)
{
    offer_suspects(report, &report->close_ups, name, width, height, suspect_bits);
    offer_suspects(report, &report->frames, name, width, height, suspect_bits);
}

static char *append_gallery(char *end, const Gallery *gallery)
{
    for (const GalleryEntry *entry = gallery->worst; entry != nullptr; entry = entry->next) {
        end = stpcpy(end, entry->json);
        end = stpcpy(end, entry->next != nullptr ? "," : "");
    }
    return end;
}

/* Moves `template` past the placeholder. */
static char *append_up_to(char *end, const char **template, const char *placeholder)
{
    const size_t length = (size_t)(strstr(*template, placeholder) - *template);
    end = stpncpy(end, *template, length);
    *template += length + strlen(placeholder);
    return end;
}

static size_t room_left(size_t used)
{
    return used < PAGE_LIMIT_BYTES ? PAGE_LIMIT_BYTES - used : 0;
}

static bool fill_template(HtmlReport *report, const char *escaped_report, ByteBuffer *page)
{
    size_t size = sizeof TEMPLATE + sizeof STYLE + sizeof SCRIPTS + sizeof BEFORE_REPORT +
                  strlen(escaped_report) + sizeof BEFORE_CLOSE_UPS + sizeof BEFORE_FRAMES +
                  sizeof AFTER_FRAMES;
    size += gallery_shrink(&report->close_ups, room_left(size) * 2 / 3);
    size += gallery_shrink(&report->frames, room_left(size));
    char *text = malloc(size);
    if (text == nullptr) {
        return false;
    }
    const char *template = (const char *)TEMPLATE;
    char *end = append_up_to(text, &template, "@STYLE@");
    end = stpcpy(end, (const char *)STYLE);
    end = append_up_to(end, &template, "@DATA@");
    end = stpcpy(end, BEFORE_REPORT);
    end = stpcpy(end, escaped_report);
    end = stpcpy(end, BEFORE_CLOSE_UPS);
    end = append_gallery(end, &report->close_ups);
    end = stpcpy(end, BEFORE_FRAMES);
    end = append_gallery(end, &report->frames);
    end = stpcpy(end, AFTER_FRAMES);
    end = append_up_to(end, &template, "@SCRIPTS@");
    end = stpcpy(end, (const char *)SCRIPTS);
    end = stpcpy(end, template);
    *page = (ByteBuffer){(uint8_t *)text, (size_t)(end - text)};
    return true;
}

bool html_report_render(HtmlReport *report, const char *report_json, ByteBuffer *page, Error *error)
{
    char *escaped_report = html_json_escape(report_json);
    const bool done =
        escaped_report != nullptr && !report->out_of_memory && fill_template(report, escaped_report, page);
    free(escaped_report);
    return done || error_set(error, "not enough memory for the HTML report");
}
