/* Godot, as the rest of the addon calls it. To call one of its methods, write gd_<Class>_<method>: the build finds the
 * call and writes the function, with scripts/generate-godot-calls. */
#ifndef FOOTHOLD_GODOT_ENGINE_H
#define FOOTHOLD_GODOT_ENGINE_H

#include "engine/geometry.h"

#include <gdextension_interface.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name
#define TEXT_SIZE 512

/* Godot's own values. All zeros is an empty one, and any other must go to engine_release. */
typedef struct gd_object gd_object;
typedef struct gd_string {
    void *opaque;
} gd_string;
typedef struct gd_name {
    void *opaque;
} gd_name;
typedef struct gd_path {
    void *opaque;
} gd_path;
typedef struct gd_array {
    void *opaque;
} gd_array;
typedef struct gd_packed {
    void *unused, *items;
} gd_packed;
typedef struct gd_callable {
    uint64_t opaque[2];
} gd_callable;
typedef struct gd_variant {
    uint64_t opaque[3];
} gd_variant;
typedef struct gd_vector2 {
    float x, y;
} gd_vector2;

enum {
    NOTIFICATION_POSTINITIALIZE = 0,
    NOTIFICATION_ENTER_TREE = 10,
    NOTIFICATION_EXIT_TREE = 11,
    NOTIFICATION_READY = 13,
    NOTIFICATION_PHYSICS_PROCESS = 16,
    NOTIFICATION_CHILD_ORDER_CHANGED = 24,
    NOTIFICATION_INTERNAL_PROCESS = 25,
    NOTIFICATION_INTERNAL_PHYSICS_PROCESS = 26,
    NOTIFICATION_ENTER_WORLD = 41,
    NOTIFICATION_EXIT_WORLD = 42,
    NOTIFICATION_TRANSFORM_CHANGED = 2000
};

/* The functions of Godot's interface that are used: our name, its type and Godot's name. */
#define ENGINE_FUNCTIONS(X)                                                                                            \
    X(reallocate, MemRealloc2, mem_realloc2)                                                                           \
    X(free, MemFree2, mem_free2)                                                                                       \
    X(print_error, PrintError, print_error)                                                                            \
    X(print_warning, PrintWarning, print_warning)                                                                      \
    X(ptrcall, ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                                    \
    X(method_bind, ClassdbGetMethodBind, classdb_get_method_bind)                                                      \
    X(builtin_method, VariantGetPtrBuiltinMethod, variant_get_ptr_builtin_method)                                      \
    X(singleton, GlobalGetSingleton, global_get_singleton)                                                             \
    X(construct, ClassdbConstructObject2, classdb_construct_object2)                                                   \
    X(destroy, ObjectDestroy, object_destroy)                                                                          \
    X(set_instance, ObjectSetInstance, object_set_instance)                                                            \
    X(object_of, ObjectGetInstanceFromId, object_get_instance_from_id)                                                 \
    X(ref_object, RefGetObject, ref_get_object)                                                                        \
    X(id_of, ObjectGetInstanceId, object_get_instance_id)                                                              \
    X(new_name, StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                                           \
    X(new_string, StringNewWithUtf8Chars, string_new_with_utf8_chars)                                                  \
    X(string_to_utf8, StringToUtf8Chars, string_to_utf8_chars)                                                         \
    X(new_callable, CallableCustomCreate2, callable_custom_create2)                                                    \
    X(constructor, VariantGetPtrConstructor, variant_get_ptr_constructor)                                              \
    X(destructor, VariantGetPtrDestructor, variant_get_ptr_destructor)                                                 \
    X(to_variant, GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                    \
    X(from_variant, GetVariantToTypeConstructor, get_variant_to_type_constructor)                                      \
    X(variant_destroy, VariantDestroy, variant_destroy)                                                                \
    X(variant_type, VariantGetType, variant_get_type)                                                                  \
    X(type_name, VariantGetTypeName, variant_get_type_name)                                                            \
    X(variant_converts, VariantCanConvertStrict, variant_can_convert_strict)                                           \
    X(variant_call, VariantCall, variant_call)                                                                         \
    X(variant_keyed, VariantGetKeyed, variant_get_keyed)                                                               \
    X(variant_text, VariantStringify, variant_stringify)                                                               \
    X(dictionary_item, DictionaryOperatorIndex, dictionary_operator_index)                                             \
    X(array_item, ArrayOperatorIndex, array_operator_index)                                                            \
    X(register_class, ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                               \
    X(register_method, ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                   \
    X(register_property, ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property)             \
    X(register_group, ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group)     \
    X(register_signal, ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal)                   \
    X(unregister_class, ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)

typedef struct engine_interface {
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
#define DECLARE(name, type, symbol) GDExtensionInterface##type name;
    ENGINE_FUNCTIONS(DECLARE)
#undef DECLARE
} engine_interface;

extern engine_interface engine;

typedef struct gd_bind {
    const char *owner, *name;
    int64_t hash;
    GDExtensionVariantType builtin_type; /* Nil for a method of an object. */
    GDExtensionMethodBindPtr method;
    GDExtensionPtrBuiltInMethod builtin;
} gd_bind;

void engine_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
/* False, with a message, if this Godot lacks a method that the addon calls. */
bool engine_find_methods(void);
bool is_main_thread(void);

/* Memory is Godot's, so that its monitors count it. allocate gives zeros. */
void *allocate(size_t size);
void *reallocate(void *memory, size_t size);
void release(void *memory);
fh_allocator engine_allocator(void);

gd_name name_of(const char *text);
gd_string string_of(const char *text);
gd_array new_array(void);
gd_variant variant_of(GDExtensionVariantType type, const void *value);
/* `value` is overwritten, and not released first. */
void variant_read(const gd_variant *variant, GDExtensionVariantType type, void *value);
void dictionary_read(const gd_variant *dictionary, const char *key, GDExtensionVariantType type, void *value);
/* For the types that count references: strings, names, paths and arrays. `copy` is overwritten. */
void engine_copy(GDExtensionVariantType type, void *copy, const void *value);
void engine_release(GDExtensionVariantType type, void *value);
void text_of(GDExtensionVariantType type, const void *value, char text[TEXT_SIZE]);
bool name_is(const gd_name *name, const char *text);
gd_packed bytes_of(const void *bytes, size_t size);

gd_object *new_object(const char *class_name);
/* Ends the reference that comes with a RefCounted that is new, or that a method returned. */
void unreference(gd_object *object);
bool is_a(gd_object *object, const char *class_name);
/* Its path in the tree, or else its name. */
void node_text(gd_object *node, char text[TEXT_SIZE]);
void emit(gd_object *object, const char *signal, gd_variant *arguments, int count);

/* These write to Godot's log, after the node's path if there is a node. */
void log_error(gd_object *node, const char *message, const char *detail);
void log_warning(gd_object *node, const char *message);

gd_object *engine_find_singleton(const char *name);

/* The servers are made after the addon starts, so each is looked up when it is first called. */
static inline gd_object *engine_singleton(gd_object **found, const char *name) {
    return *found ? *found : (*found = engine_find_singleton(name));
}

#include "calls.inc"

#endif
