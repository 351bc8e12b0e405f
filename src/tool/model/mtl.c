/* Reads the base colour and texture of each material in an MTL file, and passes over all else. */
#include "model/builder.h"

#include "io/values.h"

#include <string.h>
#include <strings.h>

/* Options such as "-s 1 1 1" and "-clamp on" come first, and the rest of the line is the name, spaces and all. */
static char *skip_texture_options(char *rest) {
    for (rest = text_trim(rest); *rest == '-' && strpbrk(rest, " \t"); rest = text_trim(rest)) {
        const char *option = text_next_word(&rest);
        text_next_word(&rest);
        size_t more = strlen(option) == 2 ? 2 : strcasecmp(option, "-mm") == 0;
        for (; more > 0; more--) {
            double number = 0;
            const char *end = scan_number(rest + strspn(rest, " \t"), &number);
            if (end && is_blank(*end)) {
                text_next_word(&rest);
            }
        }
    }
    return text_drop_quotes(rest);
}

static void read_color(const struct builder *builder, const char *word, char *rest, struct place place) {
    float *color = LIST_LAST(builder->model->materials)->color;
    bool diffuse = strcasecmp(word, "Kd") == 0;
    double numbers[4];
    size_t count = parse_numbers(text_drop_comment(rest, "#"), numbers, diffuse ? 4 : 1);
    if (count == 0 || count == 2) {
        report_warning(builder->report, place, "cannot read \"%s %.60s\", so it is left out", word, text_trim(rest));
    } else if (diffuse) {
        builder_set_color(color, numbers[0], numbers[count == 1 ? 0 : 1], numbers[count == 1 ? 0 : 2], color[3]);
    } else {
        builder_set_color(color, color[0], color[1], color[2], numbers[0]);
    }
}

static bool read_texture(struct builder *builder, char *rest, struct place place) {
    struct model_material *material = LIST_LAST(builder->model->materials);
    /* Maya writes a black Kd above a texture that is meant to replace it. */
    if (material->color[0] + material->color[1] + material->color[2] == 0) {
        material->color[0] = material->color[1] = material->color[2] = 1;
    }
    return texture_from_file(builder, skip_texture_options(rest), place, &material->texture);
}

/* Of two materials with one name, the first holds. */
static bool begin_material(struct builder *builder, const char *name, struct name_table *materials,
                           struct place place) {
    size_t index = builder->model->materials.count;
    return builder_add_material(builder, name) &&
           (name_table_find(materials, name, &index) || name_table_add(materials, name, index) ||
            FAIL_MEMORY(builder->report, place));
}

bool mtl_read(struct builder *builder, struct text *text, struct name_table *materials) {
    struct lines lines = lines_of(text);
    bool begun = false;
    bool done = true;
    for (char *rest = lines_next(&lines); done && rest; rest = lines_next(&lines)) {
        const char *word = text_next_word(&rest);
        if (strcasecmp(word, "newmtl") == 0) {
            begun = true;
            done = begin_material(builder, text_trim(rest), materials, lines.place);
        } else if (begun && (strcasecmp(word, "Kd") == 0 || strcasecmp(word, "d") == 0)) {
            read_color(builder, word, rest, lines.place);
        } else if (begun && strcasecmp(word, "map_Kd") == 0) {
            done = read_texture(builder, rest, lines.place);
        }
    }
    return done;
}
