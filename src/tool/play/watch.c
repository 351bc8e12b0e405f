#include "play/watch.h"

#include "io/system.h"

#define LOOK_INTERVAL 0.15 /* s */
#define STAMP_MULTIPLIER 0x9E3779B97F4A7C15ULL

static uint64_t stamp(const struct strings *files) {
    uint64_t sum = 0;
    for (size_t i = 0; i < files->count; i++) {
        struct file_status status;
        (void)system_file_status(files->items[i], &status);
        const uint64_t facts[] = {status.changed, status.size, status.index};
        for (size_t fact = 0; fact < COUNT_OF(facts); fact++) {
            sum = (sum + facts[fact]) * STAMP_MULTIPLIER;
        }
    }
    return sum;
}

struct watch watch_start(const struct strings *files) {
    uint64_t now = stamp(files);
    return (struct watch){now, now, LOOK_INTERVAL};
}

bool watch_poll(struct watch *watch, const struct strings *files, double seconds) {
    watch->wait -= seconds;
    if (watch->wait > 0) {
        return false;
    }
    watch->wait = LOOK_INTERVAL;
    uint64_t now = stamp(files);
    bool settled = now == watch->last_seen;
    watch->last_seen = now;
    if (!settled || now == watch->accepted) {
        return false;
    }
    watch->accepted = now;
    return true;
}
