/* Preloaded in a sanitized build. Once Mesa's driver is unloaded, the memory that its globals held looks leaked. */
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
