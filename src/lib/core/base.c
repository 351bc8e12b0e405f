#include "foothold/base.h"

#define TEXT_OF(value) #value
#define VERSION_TEXT(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *fh_version(void) { return VERSION_TEXT(FH_VERSION_MAJOR, FH_VERSION_MINOR, FH_VERSION_PATCH); }

const char *fh_result_name(fh_result result) {
    switch (result) {
    case FH_OK:
        return "FH_OK";
    case FH_ERROR_NULL:
        return "FH_ERROR_NULL";
    case FH_ERROR_INVALID:
        return "FH_ERROR_INVALID";
    case FH_ERROR_STALE_ID:
        return "FH_ERROR_STALE_ID";
    case FH_ERROR_DUPLICATE_KEY:
        return "FH_ERROR_DUPLICATE_KEY";
    case FH_ERROR_NOT_FOUND:
        return "FH_ERROR_NOT_FOUND";
    case FH_ERROR_LIMIT:
        return "FH_ERROR_LIMIT";
    case FH_ERROR_OUT_OF_MEMORY:
        return "FH_ERROR_OUT_OF_MEMORY";
    case FH_ERROR_CAPACITY:
        return "FH_ERROR_CAPACITY";
    case FH_ERROR_BAD_SNAPSHOT:
        return "FH_ERROR_BAD_SNAPSHOT";
    case FH_ERROR_LAYOUT:
        return "FH_ERROR_LAYOUT";
    case FH_ERROR_BAD_LEVEL:
        return "FH_ERROR_BAD_LEVEL";
    }
    return "not a result";
}
