/* What the host's own files share. */
#ifndef EJ_HOST_STATE_H
#define EJ_HOST_STATE_H

#include "host/host.h"
#include "host/overlay.h"
#include "host/replay.h"

enum { ERRORS_REMEMBERED = 8 };

struct host {
    struct host_options options;
    struct lua_State *L;
    ej_context *context;
    const ej_lua_settings *settings;
    uint32_t size_changes; /* of the script's, those that were seen */
    bool is_configured;    /* the script has asked something of its window */

    bool has_opened;
    struct surface *surface; /* NULL without GL */
    struct problem problem;  /* why there is no GL, or no window though one was wanted */

    struct replay replay;
    struct overlay overlay;
    char *errors[ERRORS_REMEMBERED];
    size_t error_count;

    bool is_running, is_closed, is_paused;
    bool script_failed, host_failed;
};

/* Prints a line on standard error. */
void complain(const struct host *host, const char *message);

/* Tells the script the size of its window. */
void report_size(struct host *host, ej_viewport size);

void apply_settings(struct host *host);
void deliver_event(struct host *host, const struct event *event);

/* Keeps the window open on the overlay alone, until it is closed. */
void show_failure(struct host *host);

/* watch.c. The first prints why it failed. */
bool start_watching(struct host *host);
void reload_changes(struct host *host);

/* report.c: the screenshot and the statistics that the options ask for. */
void report_frame(struct host *host);

#endif
