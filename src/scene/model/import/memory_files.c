#include "scene/model/import/memory_files.h"

#include "scene/files/path.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <stdlib.h>
#include <string.h>

struct stream {
    struct aiFile calls; /* First, so that Assimp's pointer is the stream's too. */
    const struct memory_file *file;
    size_t at;
};

static struct stream *stream_of(struct aiFile *calls) { return (struct stream *)calls; }

static size_t stream_read(struct aiFile *calls, char *into, size_t item_size, size_t count) {
    struct stream *stream = stream_of(calls);
    size_t left = item_size ? (stream->file->size - stream->at) / item_size : 0;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(into, stream->file->bytes + stream->at, count * item_size);
        stream->at += count * item_size;
    }
    return count;
}

static size_t stream_tell(struct aiFile *calls) { return stream_of(calls)->at; }
static size_t stream_size(struct aiFile *calls) { return stream_of(calls)->file->size; }

static enum aiReturn stream_seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    struct stream *stream = stream_of(calls);
    size_t from = origin == aiOrigin_CUR ? stream->at : 0;
    size_t to = (origin == aiOrigin_END ? stream->file->size : from) + offset;
    if (to > stream->file->size) {
        return aiReturn_FAILURE;
    }
    stream->at = to;
    return aiReturn_SUCCESS;
}

static struct aiFile *stream_open(struct aiFileIO *system, const char *path, const char *mode) {
    (void)mode;
    struct memory_files *files = (void *)system->UserData;
    for (size_t i = 0; i < files->list.count; i++) {
        if (strcmp(files->list.items[i].name, path_last_part(path)) != 0) {
            continue;
        }
        struct stream *stream = malloc(sizeof *stream);
        if (stream) {
            *stream = (struct stream){.calls = {.ReadProc = stream_read,
                                                .TellProc = stream_tell,
                                                .FileSizeProc = stream_size,
                                                .SeekProc = stream_seek},
                                      .file = &files->list.items[i]};
        }
        files->out_of_memory = files->out_of_memory || !stream;
        return (struct aiFile *)stream;
    }
    return NULL;
}

static void stream_close(struct aiFileIO *system, struct aiFile *calls) {
    (void)system;
    free(calls);
}

/* Assimp drops such faces, and says so only in its log. */
static void watch_log(const char *message, char *dropped_faces) {
    if (strstr(message, "out-of-range indices")) {
        *(bool *)dropped_faces = true;
    }
}

const struct aiScene *memory_files_import(struct memory_files *files) {
    struct aiLogStream log = {watch_log, (char *)&files->dropped_faces};
    aiAttachLogStream(&log);
    struct aiFileIO system = {stream_open, stream_close, (char *)files};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    /* Kept as nodes of their own, an FBX bone's pivots are applied twice once it is animated. */
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    const struct aiScene *scene = aiImportFileExWithProperties(LIST_LAST(files->list)->name, 0, &system, properties);
    aiReleasePropertyStore(properties);
    aiDetachLogStream(&log);
    return scene;
}

void memory_files_free(struct memory_files *files) {
    for (size_t i = 0; i < files->list.count; i++) {
        free(files->list.items[i].owned);
    }
    free(files->list.items);
}
