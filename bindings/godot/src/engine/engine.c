#include "engine/engine.h"

#include <stdio.h>
#include <string.h>

#include "binds.inc"

#define MOST_SIGNAL_ARGUMENTS 4

engine_interface engine;
static _Thread_local bool on_main_thread;

void engine_connect(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    engine.find = find;
    engine.library = library;
#define FIND(name, type, symbol) engine.name = (GDExtensionInterface##type)(void (*)(void))find(#symbol);
    ENGINE_FUNCTIONS(FIND)
#undef FIND
    on_main_thread = true;
}

bool engine_find_methods(void) {
    memset(gd_singletons, 0, sizeof gd_singletons);
    for (gd_bind *bind = gd_binds; bind < gd_binds + GD_BIND_COUNT; bind++) {
        gd_name owner = name_of(bind->owner);
        gd_name name = name_of(bind->name);
        if (bind->builtin_type == TYPE(NIL)) {
            bind->method = engine.method_bind(&owner, &name, bind->hash);
        } else {
            bind->builtin = engine.builtin_method(bind->builtin_type, &name, bind->hash);
        }
        engine_release(TYPE(STRING_NAME), &owner);
        engine_release(TYPE(STRING_NAME), &name);
        if (!bind->method && !bind->builtin) {
            log_error(NULL, "The addon cannot start, because this build of Godot lacks a method", bind->name);
            return false;
        }
    }
    return true;
}

gd_object *engine_find_singleton(const char *name) {
    gd_name key = name_of(name);
    gd_object *singleton = engine.singleton(&key);
    engine_release(TYPE(STRING_NAME), &key);
    return singleton;
}

bool is_main_thread(void) { return on_main_thread; }

void *reallocate(void *memory, size_t size) { return engine.reallocate(memory, size ? size : 1, false); }
void *allocate(size_t size) { return memset(reallocate(NULL, size), 0, size); }

void release(void *memory) {
    if (memory) {
        engine.free(memory, false);
    }
}

static void *allocate_for_world(size_t size, void *context) { return reallocate(context, size); }

static void release_for_world(void *memory, size_t size, void *context) {
    (void)size;
    (void)context;
    release(memory);
}

fh_allocator engine_allocator(void) { return (fh_allocator){allocate_for_world, release_for_world, NULL}; }

gd_name name_of(const char *text) {
    gd_name name;
    engine.new_name(&name, text);
    return name;
}

gd_string string_of(const char *text) {
    gd_string string;
    engine.new_string(&string, text);
    return string;
}

gd_array new_array(void) {
    gd_array array;
    engine.constructor(TYPE(ARRAY), 0)(&array, NULL);
    return array;
}

gd_variant variant_of(GDExtensionVariantType type, const void *value) {
    gd_variant variant;
    engine.to_variant(type)(&variant, (void *)value);
    return variant;
}

void variant_read(const gd_variant *variant, GDExtensionVariantType type, void *value) {
    engine.from_variant(type)(value, (void *)variant);
}

void dictionary_read(const gd_variant *dictionary, const char *key, GDExtensionVariantType type, void *value) {
    gd_string text = string_of(key);
    gd_variant index = variant_of(TYPE(STRING), &text);
    gd_variant item;
    GDExtensionBool found = false;
    engine.variant_keyed(dictionary, &index, &item, &found);
    variant_read(&item, type, value);
    engine.variant_destroy(&item);
    engine.variant_destroy(&index);
    engine_release(TYPE(STRING), &text);
}

void engine_copy(GDExtensionVariantType type, void *copy, const void *value) {
    engine.constructor(type, 1)(copy, &value);
}

void engine_release(GDExtensionVariantType type, void *value) {
    GDExtensionPtrDestructor destroy = type == TYPE(OBJECT) ? NULL : engine.destructor(type);
    if (destroy) {
        destroy(value);
    }
}

void text_of(GDExtensionVariantType type, const void *value, char text[TEXT_SIZE]) {
    gd_variant variant = variant_of(type, value);
    gd_string string = {0};
    engine.variant_text(&variant, &string);
    int64_t size = engine.string_to_utf8(&string, text, TEXT_SIZE - 1);
    text[size < TEXT_SIZE ? size : TEXT_SIZE - 1] = '\0';
    engine_release(TYPE(STRING), &string);
    engine.variant_destroy(&variant);
}

bool name_is(const gd_name *name, const char *text) {
    gd_name other = name_of(text);
    bool is_same = other.opaque == name->opaque;
    engine_release(TYPE(STRING_NAME), &other);
    return is_same;
}

gd_packed bytes_of(const void *bytes, size_t size) {
    gd_packed packed = {0};
    gd_PackedByteArray_resize(&packed, (int64_t)size);
    if (bytes && packed.items) {
        memcpy(packed.items, bytes, size);
    }
    return packed;
}

gd_object *new_object(const char *class_name) {
    gd_name name = name_of(class_name);
    gd_object *object = engine.construct(&name);
    engine_release(TYPE(STRING_NAME), &name);
    gd_Object_notification(object, NOTIFICATION_POSTINITIALIZE, false);
    if (is_a(object, "RefCounted")) {
        gd_RefCounted_init_ref(object);
    }
    return object;
}

void unreference(gd_object *object) {
    if (object && gd_RefCounted_unreference(object)) {
        engine.destroy(object);
    }
}

bool is_a(gd_object *object, const char *class_name) {
    gd_string name = string_of(class_name);
    bool is = object && gd_Object_is_class(object, &name);
    engine_release(TYPE(STRING), &name);
    return is;
}

void node_text(gd_object *node, char text[TEXT_SIZE]) {
    if (is_main_thread() && gd_Node_is_inside_tree(node)) {
        gd_path path = gd_Node_get_path(node);
        text_of(TYPE(NODE_PATH), &path, text);
        engine_release(TYPE(NODE_PATH), &path);
    } else {
        gd_name name = gd_Node_get_name(node);
        text_of(TYPE(STRING_NAME), &name, text);
        engine_release(TYPE(STRING_NAME), &name);
    }
}

void emit(gd_object *object, const char *signal, gd_variant *arguments, int count) {
    gd_name method = name_of("emit_signal");
    gd_name name = name_of(signal);
    gd_variant first = variant_of(TYPE(STRING_NAME), &name);
    const void *all[MOST_SIGNAL_ARGUMENTS + 1] = {&first};
    for (int i = 0; i < count; i++) {
        all[i + 1] = &arguments[i];
    }
    gd_variant self = variant_of(TYPE(OBJECT), &object);
    gd_variant result;
    GDExtensionCallError error;
    engine.variant_call(&self, &method, all, count + 1, &result, &error);
    engine.variant_destroy(&first);
    engine.variant_destroy(&result);
    engine.variant_destroy(&self);
    engine_release(TYPE(STRING_NAME), &name);
    engine_release(TYPE(STRING_NAME), &method);
}

static void write_log(GDExtensionInterfacePrintError print, gd_object *node, const char *message, const char *detail) {
    char path[TEXT_SIZE] = "";
    if (node) {
        node_text(node, path);
    }
    char line[3 * TEXT_SIZE];
    (void)snprintf(line, sizeof line, "Foothold: %s%s%s%s%s", path, *path ? ": " : "", message, detail ? ": " : "",
                   detail ? detail : "");
    print(line, "Foothold", "addons/foothold", 0, false);
}

void log_error(gd_object *node, const char *message, const char *detail) {
    write_log(engine.print_error, node, message, detail);
}

void log_warning(gd_object *node, const char *message) { write_log(engine.print_warning, node, message, NULL); }
