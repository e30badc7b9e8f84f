/* A file of input: events by frame number. docs/input.md describes it. */
#ifndef EJ_HOST_REPLAY_H
#define EJ_HOST_REPLAY_H

#include "host/surface.h"

struct timed_event {
    long frame;
    size_t order; /* within a frame */
    struct event event;
};

/* Zero is an empty one. */
struct replay {
    char *text; /* which the events point into */
    struct timed_event *events;
    size_t count, capacity, next;
};

/* Either way, the caller frees the replay. */
bool replay_read(struct replay *replay, const char *path, struct problem *problem);

bool replay_is_pending(const struct replay *replay);

/* The next event that is due by that frame, or NULL. */
const struct event *replay_next(struct replay *replay, long frame);

/* Of a replay that has events. */
long replay_last_frame(const struct replay *replay);

void replay_free(struct replay *replay);

/* replay_line.c: reads a line, which it may cut up, into at most two events, and returns how many;
 * or -1, and then `problem` says why. */
int read_event_line(char *line, struct timed_event events[2], struct problem *problem);

#endif
