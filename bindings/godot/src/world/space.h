/* The library's copy of one of Godot's physics spaces.
 *
 * Godot does not list a space's bodies, or say when one changes. So a space copies only what lies near its watches:
 * each tick it asks Godot for the bodies there that it does not know yet, and reads again those that it does. */
#ifndef FOOTHOLD_GODOT_SPACE_H
#define FOOTHOLD_GODOT_SPACE_H

#include "world/shapes.h"

/* Moving bodies can be shown as they were in this many ticks, for a rollback. */
#define HISTORY_TICKS 128U
/* A filter takes one bit of the library's layers, and every collider has the last. */
#define MOST_FILTERS 31U
#define COLLIDER_BIT 0x80000000U

/* PhysicsServer3D.BodyMode. The rest are rigid. */
enum {
    BODY_STATIC,
    BODY_KINEMATIC
};

/* A place whose surroundings are needed. */
typedef struct watch {
    box wanted;
    box covered; /* What its own last search took in. */
    uint32_t mask;
    uint64_t searched_at;
} watch;

/* The bodies that one body passes through. */
typedef struct exceptions {
    struct exception {
        uint64_t rid, id;
    } * items;
    uint32_t count;
    bool has_unknown; /* Godot listed one that has no node. */
    uint64_t holder;  /* The RID of the body that has them. */
} exceptions;

/* One of Godot's bodies that the library moves. */
typedef struct occupant {
    uint64_t rid;
    fh_mover_id mover;
    uint32_t layer, mask;
    uint32_t filter;
    exceptions exceptions;
} occupant;

/* A layer and a mask that occupants share. */
typedef struct filter {
    uint32_t layer, mask;
    uint32_t users;
} filter;

/* What a FootholdSurface says of its parent. */
typedef struct surface {
    fh_collider_settings settings;
    uint64_t owner;    /* The parent's instance id. */
    uint64_t area;     /* Its RID, if it is an Area3D. */
    uint64_t revision; /* No two surfaces have the same, and it changes with the settings. */
} surface;

typedef struct solid solid;

/* One shape of a solid. */
typedef struct part {
    solid *solid;
    int64_t index;
    shape *shape;
    uint64_t shape_revision;
    transform local;
    bool enabled;
    bool refused;            /* The library would not take it as it is, and that has been logged. */
    fh_collider_id collider; /* Zeros unless it is enabled and has a surface. */
    basis stretch;           /* Its scale and skew. */
    uint64_t touched_at, probed_at;
} part;

/* All that is the same for a solid's parts, but its pose. */
typedef struct look {
    uint32_t layer;   /* Of an area, its mask. */
    uint32_t seen_by; /* A bit for each filter. */
    bool passive, hidden;
    fh_vec3 belt;
    uint64_t surface_revision;
} look;

/* The copy of one of Godot's bodies, or of an area that is water or a ladder. */
struct solid {
    uint64_t rid, key;
    uint64_t owner; /* An instance id, or 0. */
    enum {
        OWNER_NONE,   /* It was made through the server. */
        OWNER_LEVEL,  /* A GridMap or CSG, whose shapes are never disabled. */
        OWNER_OBJECT, /* From here on, the owner is the CollisionObject3D that has this RID. */
        OWNER_STATIC,
        OWNER_CHARACTER,
        OWNER_AREA,
        OWNER_SOFT /* Characters pass through it. */
    } kind;
    int64_t mode;
    transform pose;
    transform *past; /* Its pose in each of the last ticks, once it has moved. */
    look look;
    fh_vec3 spin; /* A static body's constant_angular_velocity. */
    bool is_read;
    bool excepted; /* An occupant passes through it, so it pushes no one. */
    holders holders;
    exceptions exceptions;
    part **parts;
    int64_t part_count, next_part;
    box bounds;
    uint64_t near_at, touched_at, moved_at;
};

typedef struct space {
    uint64_t rid;
    uint32_t users;
    fh_world *world;
    shape_store store;
    table solids, occupants, watches;
    table excepting; /* Each list of exceptions that is not empty. */
    table agents;    /* The layer above keeps its nodes here. */
    filter filters[MOST_FILTERS];
    uint32_t filter_count;
    uint64_t frame; /* Godot's physics frame, as of the last tick. */
    uint64_t tick;  /* It counts the frames in which something was moved. */
    uint64_t shown; /* The tick whose poses the colliders have. It differs only in a replay. */
    float dt;
    bool is_syncing;      /* A tick is about to begin. */
    uint32_t moved_count; /* Of solids that have a past. */
    uint32_t next_solid;
    uint32_t probes_left;
    struct search *search;
} space;

/* ---- space.c ---- */

/* Null if the node is in no world. */
space *space_join(gd_object *node);
void space_leave(space *s);
/* Reads what has changed, and sends the colliders on their way. Call fh_world_begin_tick next. */
void space_sync(space *s, bool continues);
/* Sends the colliders from where they were in the tick before `tick` to where they were in it. */
void space_show(space *s, uint64_t tick);
/* Reads again the solids that meet a box. */
void space_reread(space *s, const box *place);
void space_add_watch(space *s, watch *w);
void space_remove_watch(space *s, const watch *w);
void surface_show(surface *shown);
void surface_hide(const surface *shown);
const surface *surface_of(uint64_t owner);

/* ---- search.c ---- */

void search_create(space *s);
void search_destroy(space *s);
/* Call the first when a body need no longer be found, and the second when one must be found again. */
void search_exclude(space *s);
void search_forget(space *s);
void search_watches(space *s);
/* Finds all that is in the watch's `wanted`. */
void search_watch(space *s, watch *w);
/* Whether the next tick's search would find again what has these bounds. */
bool search_still_wants(const space *s, const box *bounds);
/* Whether Godot collides with a part, which is the only way to tell that the server has disabled it. */
bool search_finds_part(space *s, const part *p);

/* ---- solid.c ---- */

void solid_create(space *s, uint64_t rid, uint64_t owner, bool is_area);
void solid_destroy(space *s, solid *body);
/* False if the body has left the space. */
bool solid_read(space *s, solid *body, bool travels);
/* Whether a change of pose carries and pushes. If not, it is a teleport. */
bool solid_travels(const solid *body, const transform *from, const transform *to);
/* Takes up a change of filters, occupants or exceptions, or of `look.hidden`. */
void solid_restyle(space *s, solid *body, bool hidden);
/* A hash of the node's path, which is the same in every process that has the same scene. */
uint64_t key_of_node(gd_object *node);
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* ---- part.c ---- */

/* Makes, moves or ends the part's collider. One that `travels` goes there in the next tick, carrying and pushing. */
void part_place(space *s, part *p, const transform *pose, bool travels);
void part_restyle(space *s, part *p);
void part_remove(space *s, part *p);
/* Null for zeros, or for a collider that is gone. */
part *part_of(const space *s, fh_collider_id collider);

/* ---- filters.c ---- */

/* These three keep the layers of all movers and colliders right. */
void occupant_enter(space *s, occupant *o, gd_object *node);
void occupant_leave(space *s, occupant *o);
void occupant_layers(const space *s, const occupant *o, fh_mover_settings *settings);
uint32_t filters_in_mask(const space *s, uint32_t mask);
uint32_t filters_that_see(const space *s, uint64_t rid, uint32_t layer);

/* ---- exceptions.c ---- */

void exceptions_read(space *s, exceptions *list, gd_object *body, uint64_t rid);
/* The list does not count until it is read again. */
void exceptions_shelve(space *s, const exceptions *list);
void exceptions_clear(space *s, exceptions *list);
/* Takes out of the world, or puts back, all that the occupant passes through. */
void exceptions_hide(space *s, const occupant *o, bool hidden);

#endif
