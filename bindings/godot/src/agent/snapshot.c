/* A node's snapshot: a header with what Godot keeps, its slide collisions, and then the library's snapshot of the mover
 * if it has one. */
#include "agent/agent.h"

#include <string.h>

/* "FHG" and the version, which is 1. Numbers are little-endian, as on every system that Godot runs on. */
#define SNAPSHOT_TAG 0x01474846U

enum {
    FLAG_CHARACTER = 1,
    FLAG_HAS_MOVED = 2,
    FLAG_FLOOR = 4,
    FLAG_WALL = 8,
    FLAG_CEILING = 16,
    FLAG_WAS_PLACED = 32
};

typedef struct header {
    uint64_t checksum; /* Of all that follows it. */
    uint32_t tag, flags;
    uint64_t key, tick;
    transform local;
    fh_vec3 origin, to_feet;
    fh_vec3 up, velocity, floor_normal, wall_normal, last_motion, platform_velocity, platform_angular_velocity;
    fh_vec3 previous_position, real_velocity;
    float step_offset;
    uint32_t slide_count, unused;
} header;

typedef struct saved_slide {
    uint64_t collider_key, mover_key; /* FH_KEY_AUTO for the one that it is not. */
    fh_vec3 position, normal, velocity, angular_velocity, travel, remainder;
} saved_slide;

_Static_assert(sizeof(header) == 224 && sizeof(saved_slide) == 88, "They are stored as they lie in memory.");

/* One list serves both ways. */
static void exchange(agent *self, header *h, bool saves) {
    body_fields *f = self->fields;
    fh_vec3 *pairs[][2] = {{&h->to_feet, &self->to_feet},
                           {&h->up, &f->up},
                           {&h->velocity, &f->velocity},
                           {&h->floor_normal, &f->floor_normal},
                           {&h->wall_normal, &f->wall_normal},
                           {&h->last_motion, &f->last_motion},
                           {&h->platform_velocity, &f->platform_velocity},
                           {&h->platform_angular_velocity, &f->platform_angular_velocity},
                           {&h->previous_position, &f->previous_position},
                           {&h->real_velocity, &f->real_velocity}};
    for (size_t i = 0; i < COUNT(pairs); i++) {
        *pairs[i][!saves] = *pairs[i][saves];
    }
    const struct {
        uint32_t flag;
        bool *value;
    } flags[] = {{FLAG_HAS_MOVED, &self->has_moved},
                 {FLAG_FLOOR, &f->floor},
                 {FLAG_WALL, &f->wall},
                 {FLAG_CEILING, &f->ceiling},
                 {FLAG_WAS_PLACED, &self->was_placed}};
    for (size_t i = 0; i < COUNT(flags); i++) {
        h->flags |= saves && *flags[i].value ? flags[i].flag : 0;
        *flags[i].value = h->flags & flags[i].flag;
    }
}

static void save_slides(const agent *self, uint32_t count, uint8_t *bytes) {
    const fh_world *world = self->space->world;
    for (uint32_t i = 0; i < count; i++) {
        const motion_result *result = (const motion_result *)self->slides.items + i;
        const motion_collision *hit = result->collisions;
        fh_collider_state collider = {.key = FH_KEY_AUTO};
        fh_mover_state mover = {.key = FH_KEY_AUTO};
        fh_collider_get_state(world, self->touches[i].collider, &collider);
        fh_mover_get_state(world, self->touches[i].mover, &mover);
        saved_slide saved = {collider.key,           mover.key,
                             hit->position,          hit->normal,
                             hit->collider_velocity, hit->collider_angular_velocity,
                             result->travel,         result->remainder};
        memcpy(bytes + i * sizeof saved, &saved, sizeof saved);
    }
}

/* Those with a body that is gone are left out. */
static void restore_slides(agent *self, uint32_t count, const uint8_t *bytes) {
    uint32_t shown = 0;
    for (uint32_t i = 0; i < count; i++) {
        saved_slide saved;
        memcpy(&saved, bytes + i * sizeof saved, sizeof saved);
        touch touched = {0};
        fh_collider_find(self->space->world, saved.collider_key, &touched.collider);
        fh_mover_find(self->space->world, saved.mover_key, &touched.mover);
        motion_collision hit = {.position = saved.position, .normal = saved.normal};
        if (identify(self, touched, &hit)) {
            hit.collider_velocity = saved.velocity;
            hit.collider_angular_velocity = saved.angular_velocity;
            report_slide(self, shown++, touched, &hit, saved.travel, saved.remainder);
        }
    }
    show_slides(self->fields, &self->slides, shown);
}

static size_t mover_offset(const header *h) { return sizeof *h + h->slide_count * sizeof(saved_slide); }

static uint64_t checksum_of(const uint8_t *bytes, size_t size) {
    return hash_bytes(0, bytes + sizeof(uint64_t), size - sizeof(uint64_t));
}

void save_snapshot(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    agent *a = self;
    if (!agent_is_usable(a)) {
        return;
    }
    /* So that all who are saved in a frame have been carried alike, whoever has moved. */
    tick_begin_frame(a->space, a->own_dt);
    agent_release_hold(a, true);
    if (agent_follow(a) == AGENT_REFUSED) {
        return;
    }
    header h = {.tag = SNAPSHOT_TAG,
                .flags = a->kind->is_character ? FLAG_CHARACTER : 0,
                .key = a->key,
                .tick = a->tick,
                .local = gd_Node3D_get_transform(a->base.object),
                .origin = a->origin,
                .step_offset = a->step_offset};
    if (a->fields->slides.items == a->slides.items) {
        h.slide_count = (uint32_t)gd_PackedByteArray_size(&a->slides);
    }
    exchange(a, &h, true);
    size_t size = 0;
    if (a->is_awake) {
        fh_mover_save(a->space->world, a->occupant.mover, NULL, 0, &size);
    }
    gd_packed snapshot = bytes_of(NULL, mover_offset(&h) + size);
    uint8_t *bytes = snapshot.items;
    if (a->is_awake) {
        fh_mover_save(a->space->world, a->occupant.mover, bytes + mover_offset(&h), size, &size);
    }
    save_slides(a, h.slide_count, bytes + sizeof h);
    memcpy(bytes, &h, sizeof h);
    h.checksum = checksum_of(bytes, mover_offset(&h) + size);
    memcpy(bytes, &h, sizeof h);
    *(gd_packed *)result = snapshot;
}

static const char *read_header(const agent *self, const uint8_t *bytes, size_t size, header *h) {
    if (size < sizeof *h) {
        return "it is too short";
    }
    memcpy(h, bytes, sizeof *h);
    if (h->tag != SNAPSHOT_TAG || h->checksum != checksum_of(bytes, size) || h->slide_count > MOST_SLIDES ||
        size < mover_offset(h)) {
        return "it is damaged, or was not made by save_snapshot() in this release or an earlier one";
    }
    for (size_t at = offsetof(header, local); at < offsetof(header, slide_count); at += sizeof(float)) {
        float number = 0;
        memcpy(&number, bytes + at, sizeof number);
        if (!(fabsf(number) <= FH_MAX_COORDINATE / 2)) {
            return "it has a number that is NaN or too large";
        }
    }
    if (((h->flags & FLAG_CHARACTER) != 0) != self->kind->is_character) {
        return "it is of the other class";
    }
    fh_mover_id other;
    return h->key != self->key && fh_mover_find(self->space->world, h->key, &other) == FH_OK
               ? "it is of another node in this world"
               : NULL;
}

static const char *restore_mover(agent *self, const header *h, const uint8_t *bytes, size_t size) {
    fh_world *world = self->space->world;
    fh_pos feet = shifted(to_pos(h->origin), h->to_feet);
    uint64_t own_key = self->key;
    /* A node that was saved in another run, or under another name, takes the key that it had then. */
    if (h->key != self->key) {
        agent_sleep(self);
        self->key = h->key;
    }
    if (!self->is_awake && agent_follow(self) != AGENT_READY) {
        agent_wake(self, feet);
    }
    agent_look_around(self, feet, 0, false);
    uint32_t mismatches = 0;
    if (fh_mover_restore_partial(world, self->occupant.mover, bytes, size, NULL, 0, &mismatches) != FH_OK) {
        if (own_key != self->key) {
            agent_sleep(self);
            self->key = own_key;
        }
        return "the library cannot read it";
    }
    fh_mover_get_settings(world, self->occupant.mover, &self->settings.mover);
    if (self->kind->is_character) {
        fh_character_get_settings(world, self->character, &self->settings);
    }
    self->up = unit(self->settings.mover.up);
    /* Its layers may have other bits by now. */
    self->settings_changed = true;
    agent_release_hold(self, false);
    return NULL;
}

void restore_snapshot(void *self, const void *const *arguments, void *result) {
    agent *a = self;
    *(bool *)result = false;
    if (!agent_is_usable(a)) {
        return;
    }
    gd_packed *snapshot = (gd_packed *)arguments[0];
    const uint8_t *bytes = snapshot->items;
    size_t size = (size_t)gd_PackedByteArray_size(snapshot);
    space *s = a->space;
    header h;
    const char *fault = read_header(a, bytes, size, &h);
    if (!fault) {
        tick_begin_frame(s, a->own_dt);
        fault =
            size > mover_offset(&h) ? restore_mover(a, &h, bytes + mover_offset(&h), size - mover_offset(&h)) : NULL;
    }
    if (fault) {
        log_error(a->base.object, "The snapshot is not restored", fault);
        return;
    }
    if (size == mover_offset(&h)) {
        agent_sleep(a);
    }
    restore_slides(a, h.slide_count, bytes + sizeof h);
    exchange(a, &h, false);
    a->moved_from = h.previous_position;
    a->step_offset = h.step_offset;
    a->tick = h.tick + HISTORY_TICKS > s->tick + 1 ? h.tick : s->tick;
    a->is_replaying = true;
    a->idle_ticks = 0;
    gd_Node3D_set_transform(a->base.object, &h.local);
    a->origin = gd_Node3D_get_global_position(a->base.object);
    agent_write_origin(a, h.origin);
    if (a->kind->restored) {
        a->kind->restored(a);
    }
    *(bool *)result = true;
}
