/* What Godot calls to start and end the addon. */
#include "nodes/nodes.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static class_def *const CLASSES[] = {&body_class,       &character_class, &camera_class,     &surface_class,
                                     &navigation_class, &navigator_class, &net_server_class, &net_client_class};

static const size_t CLASS_COUNT = sizeof CLASSES / sizeof(class_def *);

static void initialize(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    bool registers = level == GDEXTENSION_INITIALIZATION_SCENE && engine_find_methods();
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        if (registers) {
            class_register(CLASSES[i]);
        } else if (level == GDEXTENSION_INITIALIZATION_EDITOR && CLASSES[i]->properties) {
            class_load_help(CLASSES[i]);
        }
    }
}

static void deinitialize(void *data, GDExtensionInitializationLevel level) {
    (void)data;
    for (size_t i = CLASS_COUNT; i-- > 0;) {
        if (level == GDEXTENSION_INITIALIZATION_SCENE && CLASSES[i]->properties) {
            class_unregister(CLASSES[i]);
        }
    }
}

EXPORTED GDExtensionBool foothold_godot_start(GDExtensionInterfaceGetProcAddress find,
                                              GDExtensionClassLibraryPtr library, GDExtensionInitialization *start);

GDExtensionBool foothold_godot_start(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                     GDExtensionInitialization *start) {
    engine_connect(find, library);
    *start = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return true;
}
