/* Registers a class's table with Godot, and passes Godot's calls on to it. */
#include "engine/properties.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define USAGE_NONE 0U
#define USAGE_DEFAULT 6U

/* Room for a value of any type. */
typedef struct any_value {
    uint64_t words[8];
} any_value;

typedef struct shown_value {
    gd_name name, class_name;
    gd_string hint;
} shown_value;

uint32_t argument_count(const method_def *method) {
    uint32_t count = 0;
    while (count < MOST_ARGUMENTS && method->arguments[count].name) {
        count++;
    }
    return count;
}

void add_warning(gd_packed *warnings, const char *text) {
    gd_string string = string_of(text);
    gd_PackedStringArray_push_back(warnings, &string);
    engine_release(TYPE(STRING), &string);
}

/* ---- Calls ---- */

static void call_with_variants(const method_def *method, GDExtensionClassMethodPtrCall call, void *data, void *self,
                               const void *const *given, int64_t given_count, void *returned,
                               GDExtensionCallError *error) {
    uint32_t count = argument_count(method);
    *error = (GDExtensionCallError){GDEXTENSION_CALL_OK, 0, (int32_t)count};
    if (given_count != count) {
        error->error =
            given_count < count ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!engine.variant_converts(engine.variant_type(given[i]), method->arguments[i].type)) {
            *error = (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, (int32_t)i,
                                            (int32_t)method->arguments[i].type};
            return;
        }
    }
    any_value values[MOST_ARGUMENTS];
    const void *arguments[MOST_ARGUMENTS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        variant_read(given[i], method->arguments[i].type, &values[i]);
        arguments[i] = &values[i];
    }
    any_value result = {0};
    call(data, self, arguments, &result);
    for (uint32_t i = 0; i < count; i++) {
        engine_release(method->arguments[i].type, &values[i]);
    }
    if (method->result != TYPE(NIL)) {
        *(gd_variant *)returned = variant_of(method->result, &result);
        engine_release(method->result, &result);
    }
}

/* Godot may pass a result that still holds the last call's value. */
static void empty_result(GDExtensionVariantType type, void *result) {
    if (type == TYPE(STRING) || type >= TYPE(STRING_NAME)) {
        /* Godot complains of releasing a Dictionary of zeros. */
        if (type != TYPE(DICTIONARY) || *(void **)result) {
            engine_release(type, result);
        }
        engine.constructor(type, 0)(result, NULL);
    }
}

static void method_by_pointers(void *data, void *self, const void *const *arguments, void *result) {
    const method_def *method = data;
    empty_result(method->result, result);
    method->call(self, arguments, result);
}

static void method_by_variants(void *data, void *self, const void *const *arguments, int64_t count, void *result,
                               GDExtensionCallError *error) {
    call_with_variants(data, method_by_pointers, data, self, arguments, count, result, error);
}

static void get_by_pointers(void *data, void *self, const void *const *arguments, void *result) {
    (void)arguments;
    empty_result(property_type(data), result);
    property_get(data, self, result);
}

static void get_by_variants(void *data, void *self, const void *const *arguments, int64_t count, void *result,
                            GDExtensionCallError *error) {
    method_def getter = {.result = property_type(data)};
    call_with_variants(&getter, get_by_pointers, data, self, arguments, count, result, error);
}

static void set_by_pointers(void *data, void *self, const void *const *arguments, void *result) {
    (void)result;
    const class_def *def = ((instance *)self)->def;
    if (property_set(data, self, arguments[0]) && def->changed) {
        def->changed(self, data);
    }
}

static void set_by_variants(void *data, void *self, const void *const *arguments, int64_t count, void *result,
                            GDExtensionCallError *error) {
    method_def setter = {.arguments = {{"value", property_type(data)}}};
    call_with_variants(&setter, set_by_pointers, data, self, arguments, count, result, error);
}

/* ---- Instances ---- */

static GDExtensionObjectPtr create_instance(void *data, GDExtensionBool postinitializes) {
    const class_def *def = data;
    gd_name parent = name_of(def->parent);
    gd_name name = name_of(def->name);
    instance *self = allocate(def->size);
    *self = (instance){engine.construct(&parent), def};
    if (def->start) {
        def->start(self);
    }
    for (size_t i = 0; i < def->properties->count; i++) {
        property_start(&def->properties->items[i], self);
    }
    engine.set_instance(self->object, &name, self);
    engine_release(TYPE(STRING_NAME), &parent);
    engine_release(TYPE(STRING_NAME), &name);
    if (postinitializes) {
        gd_Object_notification(self->object, NOTIFICATION_POSTINITIALIZE, false);
    }
    return self->object;
}

static void free_instance(void *data, void *self) {
    const class_def *def = data;
    if (def->destroy) {
        def->destroy(self);
    }
    for (size_t i = 0; i < def->properties->count; i++) {
        property_end(&def->properties->items[i], self);
    }
    release(self);
}

static void notify(void *self, int32_t what, GDExtensionBool reversed) {
    (void)reversed;
    ((instance *)self)->def->notify(self, what);
}

void list_warnings(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    ((instance *)self)->def->warn(self, result);
}

static void take_input(void *self, const void *const *arguments, void *result) {
    (void)result;
    ((instance *)self)->def->unhandled_input(self, engine.ref_object(arguments[0]));
}

static GDExtensionClassCallVirtual find_virtual(void *data, const void *name, uint32_t hash) {
    (void)hash;
    const class_def *def = data;
    if (def->unhandled_input && name_is(name, "_unhandled_input")) {
        return take_input;
    }
    return def->warn && name_is(name, "_get_configuration_warnings") ? list_warnings : NULL;
}

/* Godot offers every property here first, the parent's too. The editor asks for the warnings a moment later. */
static GDExtensionBool refresh_warnings(void *self, const void *name, const void *value) {
    (void)name;
    (void)value;
    gd_Node_update_configuration_warnings(((instance *)self)->object);
    return false;
}

static GDExtensionBool hide_property(void *self, GDExtensionPropertyInfo *property) {
    for (const char *const *name = ((instance *)self)->def->hidden; *name; name++) {
        property->usage = name_is(property->name, *name) ? USAGE_NONE : property->usage;
    }
    return true;
}

/* ---- Registering ---- */

static GDExtensionPropertyInfo show(shown_value *shown, argument_def value, uint32_t hint, const char *hint_text) {
    *shown = (shown_value){name_of(value.name), name_of(""), string_of(hint_text)};
    return (GDExtensionPropertyInfo){value.type, &shown->name, &shown->class_name, hint, &shown->hint, USAGE_DEFAULT};
}

static void release_shown(shown_value *shown, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        engine_release(TYPE(STRING_NAME), &shown[i].name);
        engine_release(TYPE(STRING_NAME), &shown[i].class_name);
        engine_release(TYPE(STRING), &shown[i].hint);
    }
}

/* Without functions it registers a signal. */
static void register_method(const gd_name *owner, const method_def *method, const void *data,
                            GDExtensionClassMethodCall by_variants, GDExtensionClassMethodPtrCall by_pointers) {
    uint32_t count = argument_count(method);
    shown_value shown[MOST_ARGUMENTS + 1];
    GDExtensionPropertyInfo values[MOST_ARGUMENTS + 1];
    GDExtensionClassMethodArgumentMetadata metadata[MOST_ARGUMENTS] = {GDEXTENSION_METHOD_ARGUMENT_METADATA_NONE};
    for (uint32_t i = 0; i <= count; i++) {
        values[i] = show(&shown[i], i < count ? method->arguments[i] : (argument_def){"", method->result}, 0, "");
    }
    gd_name name = name_of(method->name);
    GDExtensionClassMethodInfo info = {.name = &name,
                                       .method_userdata = (void *)data,
                                       .call_func = by_variants,
                                       .ptrcall_func = by_pointers,
                                       .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                       .has_return_value = method->result != TYPE(NIL),
                                       .return_value_info = &values[count],
                                       .argument_count = count,
                                       .arguments_info = values,
                                       .arguments_metadata = metadata};
    if (by_variants) {
        engine.register_method(engine.library, owner, &info);
    } else {
        engine.register_signal(engine.library, owner, &name, values, count);
    }
    engine_release(TYPE(STRING_NAME), &name);
    release_shown(shown, count + 1);
}

static void register_group(const gd_name *owner, const property_def *first) {
    char prefix[WORD_SIZE + 1];
    (void)snprintf(prefix, sizeof prefix, "%s_", first->group);
    prefix[0] = (char)tolower((unsigned char)prefix[0]);
    gd_string heading = string_of(first->group);
    gd_string shared = string_of(strncmp(first->name, prefix, strlen(prefix)) == 0 ? prefix : "");
    engine.register_group(engine.library, owner, &heading, &shared);
    engine_release(TYPE(STRING), &heading);
    engine_release(TYPE(STRING), &shared);
}

static void register_property(const gd_name *owner, const property_def *property) {
    char set[TEXT_SIZE];
    char get[TEXT_SIZE];
    char hint_text[TEXT_SIZE];
    (void)snprintf(set, sizeof set, "set_%s", property->name);
    (void)snprintf(get, sizeof get, "get_%s", property->name);
    GDExtensionVariantType type = property_type(property);
    register_method(owner, &(method_def){.name = set, .arguments = {{"value", type}}}, property, set_by_variants,
                    set_by_pointers);
    register_method(owner, &(method_def){.name = get, .result = type}, property, get_by_variants, get_by_pointers);
    uint32_t hint = property_hint(property, hint_text);
    shown_value shown;
    GDExtensionPropertyInfo info = show(&shown, (argument_def){property->name, type}, hint, hint_text);
    gd_name setter = name_of(set);
    gd_name getter = name_of(get);
    engine.register_property(engine.library, owner, &info, &setter, &getter);
    engine_release(TYPE(STRING_NAME), &setter);
    engine_release(TYPE(STRING_NAME), &getter);
    release_shown(&shown, 1);
}

void class_register(class_def *def) {
    def->properties = allocate(sizeof *def->properties);
    if (def->list_properties) {
        def->list_properties(def->properties);
    }
    gd_name name = name_of(def->name);
    gd_name parent = name_of(def->parent);
    GDExtensionClassCreationInfo5 info = {.is_exposed = true,
                                          .set_func = def->warn && gd_Engine_is_editor_hint() ? refresh_warnings : NULL,
                                          .validate_property_func = def->hidden ? hide_property : NULL,
                                          .notification_func = def->notify ? notify : NULL,
                                          .create_instance_func = create_instance,
                                          .free_instance_func = free_instance,
                                          .get_virtual_func = find_virtual,
                                          .class_userdata = def};
    engine.register_class(engine.library, &name, &parent, &info);
    const char *group = "";
    for (size_t i = 0; i < def->properties->count; i++) {
        const property_def *property = &def->properties->items[i];
        if (strcmp(group, property->group) != 0) {
            register_group(&name, property);
            group = property->group;
        }
        register_property(&name, property);
    }
    for (const method_def *method = def->methods; method && method->name; method++) {
        register_method(&name, method, method, method_by_variants, method_by_pointers);
    }
    for (const method_def *signal = def->signals; signal && signal->name; signal++) {
        register_method(&name, signal, NULL, NULL, NULL);
    }
    engine_release(TYPE(STRING_NAME), &name);
    engine_release(TYPE(STRING_NAME), &parent);
}

void class_unregister(class_def *def) {
    gd_name name = name_of(def->name);
    engine.unregister_class(engine.library, &name);
    engine_release(TYPE(STRING_NAME), &name);
    release(def->properties);
    def->properties = NULL;
}
