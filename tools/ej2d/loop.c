/* Updates and frames, counted or in real time. */
#include "ej2d/loop.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define BILLION UINT64_C(1000000000)

struct loop {
    const struct options *options;
    struct surface *surface;
    ej_context *context;
    struct lua_State *L;
    char *last_error;
    bool script_failed, host_failed;
};

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a signal's only channel */
static volatile sig_atomic_t was_interrupted;

/* A second signal kills a script that is stuck. */
static void on_signal(int number)
{
    was_interrupted = 1;
    signal(number, SIG_DFL);
}

static uint64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * BILLION + (uint64_t)time.tv_nsec;
}

/* An error that comes again every frame is printed once. */
static void check_script(struct loop *loop, bool succeeded)
{
    if (succeeded)
        return;
    const char *error = ej_lua_error(loop->L);
    loop->script_failed = true;
    if (loop->last_error && strcmp(loop->last_error, error) == 0)
        return;
    fprintf(stderr, "ej2d: %s\n", error);
    free(loop->last_error);
    loop->last_error = strdup(error);
}

static bool check_core(struct loop *loop, ej_status status)
{
    if (status != EJ_OK) {
        fprintf(stderr, "ej2d: %s\n", ej_context_error(loop->context));
        loop->host_failed = true;
    }
    return status == EJ_OK;
}

static void on_touch(void *user, ej_touch what, double x, double y)
{
    struct loop *loop = user;
    check_script(loop, ej_lua_touch(loop->L, what, x, y, 0, NULL));
}

static bool write_file(const char *path, ej_bytes bytes)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    const bool written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    return fclose(file) == 0 && written;
}

static void save_screenshot(struct loop *loop, const char *path)
{
    ej_image image = {0};
    ej_bytes png = {0};
    if (check_core(loop, ej_frame_read(loop->context, &image)) &&
        check_core(loop, ej_image_encode_png(loop->context, &image, &png)) &&
        !write_file(path, png)) {
        fprintf(stderr, "ej2d: cannot write %s: %s\n", path, strerror(errno));
        loop->host_failed = true;
    }
    ej_image_free(loop->context, &image);
    ej_bytes_free(loop->context, &png);
}

static void draw(struct loop *loop, bool is_last)
{
    const ej_viewport size = loop->surface->measure(loop->surface);
    check_core(loop, ej_viewport_set(loop->context, &size));
    check_script(loop, ej_lua_drawframe(loop->L));
    if (is_last && loop->options->screenshot)
        save_screenshot(loop, loop->options->screenshot);
    if (is_last && loop->options->stats) {
        const ej_frame_stats *stats = ej_frame_last_stats(loop->context);
        fprintf(stderr, "draw_calls=%" PRIu64 " quads=%" PRIu64 "\n", stats->draw_calls,
                stats->quads);
    }
    loop->surface->present(loop->surface);
    /* Off screen, no swap keeps GL from falling behind. */
    if (loop->options->frames > 0 || loop->options->headless)
        finish_gl();
}

static void run_counted(struct loop *loop)
{
    bool is_last = false;
    for (long frame = 1; !is_last; frame++) {
        is_last = !loop->surface->wait(loop->surface, 0) || frame == loop->options->frames;
        check_script(loop, ej_lua_update(loop->L));
        draw(loop, is_last);
    }
}

/* False once the program is to end. */
static bool wait_until(const struct loop *loop, uint64_t deadline)
{
    uint64_t time = now();
    do {
        const double seconds = time < deadline ? (double)(deadline - time) / BILLION : 0;
        if (!loop->surface->wait(loop->surface, seconds) || was_interrupted)
            return false;
        time = now();
    } while (time < deadline);
    return true;
}

/* Where the display does not pace us, the wait does. It is a little short, so that where the
 * display does, no refresh is missed. */
static void run_in_real_time(struct loop *loop)
{
    const uint64_t interval = BILLION / (uint64_t)loop->surface->refresh_rate * 19 / 20;
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    check_script(loop, ej_lua_update(loop->L));
    ej_clock clock = ej_clock_start(0, now());
    for (bool is_last = false; !is_last;) {
        is_last = !wait_until(loop, clock.last_time + interval);
        for (uint32_t steps = ej_clock_advance(&clock, now()); steps > 0; steps--)
            check_script(loop, ej_lua_update(loop->L));
        draw(loop, is_last);
    }
}

int run_loop(const struct options *options, struct surface *surface, ej_context *context,
             struct lua_State *L)
{
    struct loop loop = {.options = options, .surface = surface, .context = context, .L = L};
    const bool is_counted = options->frames > 0;
    surface->reveal(surface, (struct listener){on_touch, &loop}, !is_counted);
    if (is_counted)
        run_counted(&loop);
    else
        run_in_real_time(&loop);
    free(loop.last_error);
    return loop.host_failed || (is_counted && loop.script_failed) ? EXIT_FAILURE : EXIT_SUCCESS;
}
