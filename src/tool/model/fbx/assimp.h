/* Runs Assimp on an FBX file in memory. */
#ifndef MODEL_FBX_ASSIMP_H
#define MODEL_FBX_ASSIMP_H

#include <assimp/scene.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ASSIMP_ERROR_SIZE 256

/* Gives null, and the cause, on failure. With `pivots`, each step of a node's transform is a node of its own. */
struct aiScene *assimp_import(const void *bytes, size_t size, bool pivots, char error[ASSIMP_ERROR_SIZE]);
void assimp_release(struct aiScene *scene);

#ifdef __cplusplus
}
#endif

#endif
