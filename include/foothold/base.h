/* The version, results and memory: what every other header shares. */
#ifndef FOOTHOLD_BASE_H
#define FOOTHOLD_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FH_VERSION_MAJOR 0
#define FH_VERSION_MINOR 3
#define FH_VERSION_PATCH 0
/* Structs change only with this. */
#define FH_LAYOUT_VERSION (FH_VERSION_MAJOR * 1000U + FH_VERSION_MINOR)

#ifndef FH_API
#define FH_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A call that fails changes nothing. If it took a world that is not const, fh_world_error says why. */
typedef enum fh_result {
    FH_OK = 0,
    FH_ERROR_NULL = 1,          /* A pointer that is needed was null. */
    FH_ERROR_INVALID = 2,       /* A value is NaN, infinite or out of its range. */
    FH_ERROR_STALE_ID = 3,      /* The id names nothing, or something that was destroyed. */
    FH_ERROR_DUPLICATE_KEY = 4, /* Another object of the same kind has this key. */
    FH_ERROR_NOT_FOUND = 5,     /* Nothing matches. */
    FH_ERROR_LIMIT = 6,         /* The call would pass one of the FH_MAX_ limits. */
    FH_ERROR_OUT_OF_MEMORY = 7,
    FH_ERROR_CAPACITY = 8,     /* The buffer is too small. */
    FH_ERROR_BAD_SNAPSHOT = 9, /* It is damaged, or is of something else. */
    FH_ERROR_LAYOUT = 10,   /* The caller was built with the headers of another version, or packs structs otherwise. */
    FH_ERROR_BAD_LEVEL = 11 /* The bytes are no baked level, are damaged, or are of a later version. */
} fh_result;

/* Where a world gets its memory. With both functions null it uses malloc and free. */
typedef struct fh_allocator {
    void *(*allocate)(size_t size, void *context); /* Aligned as malloc's is. Returns null on failure. */
    void (*release)(void *memory, size_t size, void *context);
    void *context;
} fh_allocator;

/* The version of the linked library, such as "0.3.0". */
FH_API const char *fh_version(void);

/* The name of a result, such as "FH_ERROR_STALE_ID". */
FH_API const char *fh_result_name(fh_result result);

#ifdef __cplusplus
}
#endif

#endif
