#include "text/installed.h"

#include <fontconfig/fontconfig.h>

enum { REMEMBERED = 2048 };

struct candidate {
    ej_font_source source;
    FcCharSet *characters;
    bool has_color;
};

struct installed {
    FcConfig *config; /* our own, so that the host's use of Fontconfig is its own affair */
    FcFontSet *sorted;
    FcPattern *match;
    struct {
        uint32_t key, rank;
    } firsts[REMEMBERED]; /* a Han character is otherwise sought in a hundred fonts */
    uint32_t capacity, count;
    struct candidate candidates[];
};

static size_t size_for(uint32_t capacity)
{
    return sizeof(struct installed) + capacity * sizeof(struct candidate);
}

static FcPattern *parse_request(FcConfig *config, const char *name)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    if (pattern) {
        FcConfigSubstitute(config, pattern, FcMatchPattern);
        FcDefaultSubstitute(pattern);
    }
    return pattern;
}

static const char *string_of(const FcPattern *pattern, const char *property, int nth)
{
    FcChar8 *value;
    return FcPatternGetString(pattern, property, nth, &value) == FcResultMatch ? (const char *)value
                                                                               : NULL;
}

static ej_font_source source_of(const FcPattern *font)
{
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    return (ej_font_source){.path = string_of(font, FC_FILE, 0), .index = (uint32_t)index};
}

static void consider(struct installed *installed, const FcPattern *font)
{
    struct candidate candidate = {.source = source_of(font)};
    const char *format = string_of(font, FC_FONTFORMAT, 0);
    FcBool has_color = FcFalse;
    FcPatternGetBool(font, FC_COLOR, 0, &has_color);
    FcPatternGetCharSet(font, FC_CHARSET, 0, &candidate.characters);
    candidate.has_color = has_color;
    if (candidate.source.path && candidate.characters && format &&
        (strcmp(format, "TrueType") == 0 || strcmp(format, "CFF") == 0))
        installed->candidates[installed->count++] = candidate;
}

static FcFontSet *sort_fonts(FcConfig *config)
{
    FcResult result;
    FcPattern *request = config ? parse_request(config, "sans-serif") : NULL;
    if (!request)
        return NULL;
    FcFontSet *sorted = FcFontSort(config, request, FcFalse, NULL, &result);
    FcPatternDestroy(request);
    return sorted;
}

static void release_handles(FcConfig *config, FcFontSet *sorted)
{
    if (sorted)
        FcFontSetSortDestroy(sorted);
    if (config)
        FcConfigDestroy(config);
}

ej_status ej_installed_open(ej_context *context, struct installed **installed)
{
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcFontSet *sorted = sort_fonts(config);
    const uint32_t capacity = sorted ? (uint32_t)sorted->nfont : 0;
    struct installed *made = ej_allocate_zeroed(context, size_for(capacity));
    if (!made) {
        release_handles(config, sorted);
        return EJ_NO_MEMORY;
    }
    made->config = config;
    made->sorted = sorted;
    made->capacity = capacity;
    for (uint32_t i = 0; i < capacity; i++)
        consider(made, sorted->fonts[i]);
    *installed = made;
    return EJ_OK;
}

void ej_installed_close(ej_context *context, struct installed *installed)
{
    if (!installed)
        return;
    if (installed->match)
        FcPatternDestroy(installed->match);
    release_handles(installed->config, installed->sorted);
    ej_release(context, installed, size_for(installed->capacity));
}

uint32_t ej_installed_count(const struct installed *installed)
{
    return installed->count;
}

static uint32_t search(const struct installed *installed, uint32_t rank, uint32_t code,
                       bool in_color)
{
    for (; rank < installed->count; rank++) {
        const struct candidate *candidate = &installed->candidates[rank];
        if ((candidate->has_color || !in_color) && FcCharSetHasChar(candidate->characters, code))
            break;
    }
    return rank;
}

uint32_t ej_installed_next(struct installed *installed, uint32_t from, uint32_t code, bool in_color)
{
    if (from > 0)
        return search(installed, from, code, in_color);
    const uint32_t key = (code + 1) << 1 | in_color, slot = code % REMEMBERED;
    if (installed->firsts[slot].key != key) {
        installed->firsts[slot].key = key;
        installed->firsts[slot].rank = search(installed, 0, code, in_color);
    }
    return installed->firsts[slot].rank;
}

ej_font_source ej_installed_source(const struct installed *installed, uint32_t rank)
{
    return installed->candidates[rank].source;
}

/* Fontconfig always offers some font. A generic name aside, only the family asked for will do. */
static bool is_what_was_asked(const FcPattern *match, const char *name)
{
    static const char *const generic[] = {"sans-serif", "sans", "serif", "monospace", "emoji"};
    FcPattern *asked = FcNameParse((const FcChar8 *)name);
    const FcChar8 *family = asked ? (const FcChar8 *)string_of(asked, FC_FAMILY, 0) : NULL;
    bool accepted = asked && !family;
    for (size_t i = 0; family && i < COUNT_OF(generic); i++)
        accepted = accepted || FcStrCmpIgnoreCase(family, (const FcChar8 *)generic[i]) == 0;
    for (int i = 0; family && string_of(match, FC_FAMILY, i); i++)
        accepted = accepted ||
                   FcStrCmpIgnoreCase(family, (const FcChar8 *)string_of(match, FC_FAMILY, i)) == 0;
    if (asked)
        FcPatternDestroy(asked);
    return accepted;
}

ej_status ej_installed_find(ej_context *context, struct installed *installed, const char *family,
                            ej_font_source *source)
{
    FcResult result;
    FcPattern *request = installed->config ? parse_request(installed->config, family) : NULL;
    if (installed->match)
        FcPatternDestroy(installed->match);
    installed->match = request ? FcFontMatch(installed->config, request, &result) : NULL;
    if (request)
        FcPatternDestroy(request);
    if (!installed->match || !is_what_was_asked(installed->match, family) ||
        !source_of(installed->match).path)
        return FAIL(context, EJ_NOT_FOUND, "no font of the family \"%s\" is installed", family);
    *source = source_of(installed->match);
    return EJ_OK;
}
