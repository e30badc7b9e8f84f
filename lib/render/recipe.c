#include "render/recipe.h"

static size_t text_size(const char *text)
{
    return text ? strlen(text) + 1 : 0;
}

static size_t recipe_size(const ej_program_options *options)
{
    size_t size = sizeof(struct recipe) + text_size(options->vertex_source) +
                  text_size(options->fragment_source);
    for (size_t i = 0; i < options->uniform_count; i++)
        size += sizeof(ej_uniform) + text_size(options->uniforms[i].name);
    for (size_t i = 0; i < options->sampler_count; i++)
        size += text_size(options->samplers[i]);
    return size;
}

static const char *append(char **end, const char *text)
{
    if (!text)
        return NULL;
    const char *copy = memcpy(*end, text, text_size(text));
    *end += text_size(text);
    return copy;
}

struct recipe *ej_recipe_new(ej_context *context, const ej_program_options *options)
{
    const size_t size = recipe_size(options);
    struct recipe *recipe = ej_allocate(context, size);
    if (!recipe)
        return NULL;
    *recipe = (struct recipe){.size = size, .options = *options};
    char *end = (char *)&recipe->uniforms[options->uniform_count];
    recipe->options.vertex_source = append(&end, options->vertex_source);
    recipe->options.fragment_source = append(&end, options->fragment_source);
    recipe->options.uniforms = recipe->uniforms;
    recipe->options.samplers = recipe->samplers;
    for (size_t i = 0; i < options->uniform_count; i++)
        recipe->uniforms[i] =
            (ej_uniform){append(&end, options->uniforms[i].name), options->uniforms[i].type};
    for (size_t i = 0; i < options->sampler_count; i++)
        recipe->samplers[i] = append(&end, options->samplers[i]);
    return recipe;
}

void ej_recipe_free(ej_context *context, struct recipe *recipe)
{
    if (recipe)
        ej_release(context, recipe, recipe->size);
}
