#include "model/import/memory_files.h"

#include "io/path.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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

static const struct aiScene *import(struct memory_files *files) {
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

static void end_rehearsal(int signal_number) { _exit(signal_number); }

/* Assimp aborts or crashes on some damaged files, which would close the window on a bad save. So each import is
 * rehearsed in a process of its own. If there can be none, the import goes ahead. */
static bool rehearsal_crashes(struct memory_files *files) {
    static const int CRASHES[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL};
    pid_t child = fork();
    if (child == 0) {
        for (size_t i = 0; i < COUNT_OF(CRASHES); i++) {
            (void)signal(CRASHES[i], end_rehearsal);
        }
        close(STDERR_FILENO);
        aiReleaseImport(import(files));
        _exit(0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status != 0;
}

const struct aiScene *memory_files_import(struct memory_files *files) {
    files->crashed = rehearsal_crashes(files);
    return files->crashed ? NULL : import(files);
}

void memory_files_free(struct memory_files *files) {
    for (size_t i = 0; i < files->list.count; i++) {
        free(files->list.items[i].owned);
    }
    free(files->list.items);
}
