/* A class is a table. Its methods, its inspector and its page in the editor's help all come from the rows.
 * To add one, write its class_def in nodes/ and list it in entry.c. */
#ifndef FOOTHOLD_GODOT_CLASSES_H
#define FOOTHOLD_GODOT_CLASSES_H

#include "engine/engine.h"

#include <stddef.h>

#define MOST_ARGUMENTS 4
#define MOST_PROPERTIES 160
#define WORD_SIZE 64

typedef struct class_def class_def;

/* The struct of each class begins with this. */
typedef struct instance {
    gd_object *object;
    const class_def *def;
} instance;

/* How a property is kept in that struct. */
typedef enum storage {
    STORE_BOOL,
    STORE_UINT8,
    STORE_UINT16,
    STORE_UINT32,
    STORE_FLOAT,
    STORE_DOUBLE,
    STORE_VECTOR,
    STORE_NAME,
    STORE_PATH
} storage;

typedef struct property_def {
    char name[WORD_SIZE];
    /* The inspector's heading. A name that begins with the heading in lower case is shown without that part. */
    char group[WORD_SIZE];
    storage storage;
    size_t offset;
    fh_unit unit;           /* FH_UNIT_BITS is a set of physics layers. */
    double lowest, highest; /* Any other number is refused. */
    double usual[3];
    const char *text; /* A name's default, the class that a path leads to, or a number's choices between spaces. */
    const char *help;
} property_def;

typedef struct argument_def {
    const char *name;
    GDExtensionVariantType type;
} argument_def;

/* Arguments and results are as in Godot's pointer calls: an int is an int64_t and a float is a double. A result that
 * counts references is empty as the function begins. */
typedef void (*method_fn)(void *self, const void *const *arguments, void *result);

/* A signal is one of these without a function. */
typedef struct method_def {
    const char *name;
    method_fn call;
    GDExtensionVariantType result;
    argument_def arguments[MOST_ARGUMENTS];
    const char *help;
} method_def;

typedef struct property_list {
    property_def items[MOST_PROPERTIES];
    size_t count;
} property_list;

/* Every function may be null. */
struct class_def {
    const char *name, *parent;
    const char *brief, *help; /* In Godot's BBCode. */
    size_t size;
    void (*list_properties)(property_list *list);
    const method_def *methods, *signals; /* Each ends with a row of zeros. */
    const char *const *hidden;           /* Properties of the parent that the inspector leaves out, ending in null. */
    void (*start)(void *self);           /* Before its properties get their defaults. */
    void (*destroy)(void *self);
    void (*notify)(void *self, int32_t what);
    void (*changed)(void *self, const property_def *property); /* After one of its own properties is set. */
    void (*warn)(void *self, gd_packed *warnings);
    void (*unhandled_input)(void *self, gd_object *event);
    property_list *properties; /* Set by class_register. */
};

void class_register(class_def *def);
void class_unregister(class_def *def);
/* Gives the editor the class's page. */
void class_load_help(const class_def *def);

void add_properties(property_list *list, const property_def *properties, size_t count);
GDExtensionVariantType property_type(const property_def *property);
uint32_t argument_count(const method_def *method);
void add_warning(gd_packed *warnings, const char *text);
void list_warnings(void *self, const void *const *arguments, void *result);

/* For a class that has `warn`. Godot offers scripts no way to read a node's warnings. */
#define WARNINGS_METHOD                                                                                                \
    {                                                                                                                  \
        "get_foothold_warnings", list_warnings, TYPE(PACKED_STRING_ARRAY), {{0}},                                      \
            "Returns the configuration warnings that the editor shows for this node: all that it cannot do as it is "  \
            "set up."                                                                                                  \
    }

#endif
