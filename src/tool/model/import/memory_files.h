/* Assimp is given files in memory only, so that paths, limits and messages are the same as for every other file. */
#ifndef SCENE_MODEL_IMPORT_MEMORY_FILES_H
#define SCENE_MODEL_IMPORT_MEMORY_FILES_H

#include "io/list.h"

#define MEMORY_FILE_NAME_SIZE 32

struct memory_file {
    char name[MEMORY_FILE_NAME_SIZE];
    const char *bytes;
    size_t size;
    char *owned; /* Null, or the same as `bytes` if the list is to free them. */
};

/* The last is the model itself. */
struct memory_files {
    LIST(struct memory_file) list;
    /* What an import met, beyond what Assimp returns. */
    bool out_of_memory;
    bool dropped_faces;
    bool crashed;
};

/* Gives null on failure, when aiGetErrorString says why unless Assimp crashed. */
const struct aiScene *memory_files_import(struct memory_files *files);
void memory_files_free(struct memory_files *files);

#endif
