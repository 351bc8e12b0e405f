/* Writes a class's table as a page of the editor's help, in the XML of Godot's class reference. */
#include "engine/classes.h"

#include <stdio.h>
#include <string.h>

typedef struct page {
    char *text;
    size_t size;
} page;

static void append(page *p, const char *text) {
    size_t size = strlen(text);
    p->text = reallocate(p->text, p->size + size + 1);
    memcpy(p->text + p->size, text, size + 1);
    p->size += size;
}

/* Each @ in the pattern stands for the next of the texts, which is escaped. */
static void fill(page *p, const char *pattern, const char *const *texts) {
    for (; *pattern; pattern++) {
        if (*pattern != '@') {
            append(p, (char[]){*pattern, '\0'});
            continue;
        }
        gd_string plain = string_of(*texts++);
        gd_string escaped = gd_String_xml_escape(&plain, true);
        size_t size = (size_t)engine.string_to_utf8(&escaped, NULL, 0);
        char *text = allocate(size + 1);
        engine.string_to_utf8(&escaped, text, (int64_t)size);
        append(p, text);
        release(text);
        engine_release(TYPE(STRING), &escaped);
        engine_release(TYPE(STRING), &plain);
    }
}

#define FILL(p, pattern, ...) fill(p, pattern, (const char *const[]){__VA_ARGS__})

static void type_text(GDExtensionVariantType type, char text[TEXT_SIZE]) {
    gd_string name = {0};
    engine.type_name(type, &name);
    text_of(TYPE(STRING), &name, text);
    engine_release(TYPE(STRING), &name);
}

static void write_methods(page *p, const char *tag, const method_def *methods) {
    char type[TEXT_SIZE];
    FILL(p, "<@s>", tag);
    for (const method_def *method = methods; method && method->name; method++) {
        FILL(p, "<@ name=\"@\">", tag, method->name);
        if (method->call) {
            type_text(method->result, type);
            FILL(p, "<return type=\"@\"/>", method->result == TYPE(NIL) ? "void" : type);
        }
        for (uint32_t i = 0; i < argument_count(method); i++) {
            type_text(method->arguments[i].type, type);
            FILL(p, "<param index=\"@\" name=\"@\" type=\"@\"/>", (char[]){(char)('0' + i), '\0'},
                 method->arguments[i].name, type);
        }
        FILL(p, "<description>@</description></@>", method->help, tag);
    }
    FILL(p, "</@s>", tag);
}

static void default_text(const property_def *property, char text[TEXT_SIZE]) {
    const double *usual = property->usual;
    if (property->storage == STORE_BOOL) {
        (void)snprintf(text, TEXT_SIZE, "%s", usual[0] != 0 ? "true" : "false");
    } else if (property->storage == STORE_VECTOR) {
        (void)snprintf(text, TEXT_SIZE, "Vector3(%g, %g, %g)", usual[0], usual[1], usual[2]);
    } else if (property->storage == STORE_NAME) {
        (void)snprintf(text, TEXT_SIZE, "&\"%s\"", property->text);
    } else if (property->storage == STORE_PATH) {
        (void)snprintf(text, TEXT_SIZE, "NodePath(\"\")");
    } else {
        (void)snprintf(text, TEXT_SIZE, property_type(property) == TYPE(INT) ? "%.0f" : "%g", usual[0]);
    }
}

void class_load_help(const class_def *def) {
    page p = {0};
    FILL(&p,
         "<?xml version=\"1.0\" encoding=\"UTF-8\"?><class name=\"@\" inherits=\"@\">"
         "<brief_description>@</brief_description><description>@</description>",
         def->name, def->parent, def->brief, def->help);
    write_methods(&p, "method", def->methods);
    append(&p, "<members>");
    for (size_t i = 0; i < def->properties->count; i++) {
        const property_def *property = &def->properties->items[i];
        char type[TEXT_SIZE];
        char usual[TEXT_SIZE];
        type_text(property_type(property), type);
        default_text(property, usual);
        FILL(&p, "<member name=\"@\" type=\"@\" setter=\"set_@\" getter=\"get_@\" default=\"@\">@</member>",
             property->name, type, property->name, property->name, usual, property->help);
    }
    append(&p, "</members>");
    write_methods(&p, "signal", def->signals);
    append(&p, "</class>");
    /* Only the editor has this function. */
    ((GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)engine.find("editor_help_load_xml_from_utf8_chars"))(p.text);
    release(p.text);
}
