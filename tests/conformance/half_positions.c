/* Makes a host that rounds vertex positions as ejoy2d's did when the pictures were recorded.
 *
 * ejoy2d computes positions in `lowp`, which Mesa runs as half floats. Its edges lie up to 0.08 of
 * a pixel off at this size, and so its texels bleed by up to 20 levels. We draw them in place.
 * Linked with --wrap=ej_gl_attach, this adds that error on the way to GL, which lets the recordings
 * be compared at their full strictness. */
#include <ejoy2d.h>

typedef void shader_source_function(unsigned, int, const char *const *, const int *);

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
ej_status __real_ej_gl_attach(ej_context *context, ej_gl_loader *loader, void *user);
ej_status __wrap_ej_gl_attach(ej_context *context, ej_gl_loader *loader, void *user);

static ej_gl_loader *real_loader;
static shader_source_function *real_shader_source;

/* To the nearest half float, and on a tie to the even one. */
static const char to_half[] =
    "\nvec2 to_half(vec2 v) {\n"
    "    vec2 unit = exp2(floor(log2(max(abs(v), 0.0001)) + 0.00001) - 10.0);\n"
    "    vec2 near = floor(v / unit + 0.5);\n"
    "    return (near - vec2(equal(near - v / unit, vec2(0.5))) * mod(near, 2.0)) * unit;\n"
    "}\n"
    "#define main exact_main\n";

/* ejoy2d rounds twice: the position, which runs from 0 to 2, and what the shader makes of it. A
 * user's shader gets that position; ours has it only within its result. */
static const char users_input[] = "#define position vec4(to_half(position.xy), 0.0, 1.0)\n";
static const char users_main[] =
    "#undef main\nvoid main() { exact_main(); gl_Position.xy = to_half(gl_Position.xy); }\n";
static const char our_main[] =
    "#undef main\nvoid main() { exact_main(); vec2 corner = vec2(-1.0, 1.0);\n"
    "    gl_Position.xy = to_half(to_half(gl_Position.xy - corner) + corner); }\n";

static void shader_source(unsigned shader, int count, const char *const *sources,
                          const int *lengths)
{
    const char *declaration = strstr(sources[0], "vec4 position;");
    if (!declaration) {
        real_shader_source(shader, count, sources, lengths);
        return;
    }
    const char *rest = strchr(declaration, ';') + 1;
    const bool is_ours = strstr(rest, "ej_projection");
    const char *parts[] = {sources[0], to_half, is_ours ? "" : users_input, rest,
                           is_ours ? our_main : users_main};
    const int part_lengths[] = {(int)(rest - sources[0]), -1, -1, -1, -1};
    real_shader_source(shader, 5, parts, part_lengths);
}

static ej_gl_function load(void *user, const char *name)
{
    if (strcmp(name, "glShaderSource") != 0)
        return real_loader(user, name);
    real_shader_source = (shader_source_function *)real_loader(user, name);
    return (ej_gl_function)shader_source;
}

ej_status __wrap_ej_gl_attach(ej_context *context, ej_gl_loader *loader, void *user)
{
    real_loader = loader;
    return __real_ej_gl_attach(context, load, user);
}
/* NOLINTEND(bugprone-reserved-identifier) */
