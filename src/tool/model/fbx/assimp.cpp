#include "model/fbx/assimp.h"

#include <assimp/Importer.hpp>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <cstdio>
#include <cstring>
#include <stdexcept>

#ifdef __ELF__
/* Debian builds Assimp with its assertions, which abort on some damaged files. This takes the place of the function
 * that does so, and Assimp reports the exception as any other failure to import. */
namespace Assimp {
__attribute__((visibility("default"))) void aiAssertViolation(const char *expression, const char *file, int line);
void aiAssertViolation(const char * /*expression*/, const char * /*file*/, int /*line*/) {
    throw std::runtime_error("it is damaged; export it again");
}
} // namespace Assimp
#endif

aiScene *assimp_import(const void *bytes, size_t size, bool pivots, char error[ASSIMP_ERROR_SIZE]) {
    try {
        Assimp::Importer importer;
        importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, pivots);
        importer.ReadFileFromMemory(bytes, size, 0, "fbx");
        const char *cause = importer.GetErrorString();
        (void)std::snprintf(error, ASSIMP_ERROR_SIZE, "%s", std::strstr(cause, "bad_alloc") ? "out of memory" : cause);
        return importer.GetOrphanedScene();
    } catch (const std::exception &) {
        (void)std::snprintf(error, ASSIMP_ERROR_SIZE, "out of memory");
        return nullptr;
    }
}

void assimp_release(aiScene *scene) { aiReleaseImport(scene); }
