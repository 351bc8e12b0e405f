/* What one character remembers of its way along a route. */
#ifndef FOOTHOLD_NAVIGATION_FOLLOWER_H
#define FOOTHOLD_NAVIGATION_FOLLOWER_H

#include "core/digest.h"
#include "navigation/route.h"

#define HOLD_TIME 0.5 /* s between two looks for a way, when it has none */
#define KEPT_CORNERS 7U
#define KEPT_BARRIERS 3U
#define KEPT_BANS 4U
#define EXACT_WALK_MISHAPS 2U /* From so many, it makes even a plain link just as it was surveyed. */

typedef enum follower_mode {
    MODE_PLAN,     /* It has yet to find its way from here. */
    MODE_TRAVEL,   /* From corner to corner. */
    MODE_DETOUR,   /* The same, round something that the map lacks. */
    MODE_SET_UP,   /* At the last corner, to begin a link. */
    MODE_MANEUVER, /* Along that link, or a proof's last maneuver. */
    MODE_HOLD,     /* It cannot go on, and looks again in a moment. */
    MODE_OUT       /* It has shown a fall. */
} follower_mode;

typedef enum corner_flag {
    CORNER_ANCHOR = 1, /* It may not be cut. */
    CORNER_CROUCH = 2,
    CORNER_SWIM = 4,
    CORNER_OFF_FLOOR = 8 /* A link leads to it. */
} corner_flag;

typedef struct kept_corner {
    fh_vec3 at;
    float left; /* Cells from it to the goal. */
    uint32_t frame;
    uint32_t flags;
} kept_corner;

typedef enum way_end {
    END_MORE, /* The way goes on past the corners that it keeps. */
    END_LINK,
    END_GOAL
} way_end;

typedef enum barrier_cause {
    CAUSE_COLLIDER,
    CAUSE_PLATFORM,
    CAUSE_CHARACTER,
    CAUSE_UNKNOWN
} barrier_cause;

typedef struct barrier_note {
    fh_vec3 at; /* Where the character would not fit. The barrier stands for as long as that is so. */
    uint32_t cause;
    uint32_t culprit; /* The digest of the key of the collider that reaches deepest there. */
    uint32_t made_at; /* By the follower's clock. */
} barrier_note;

typedef struct follower_data {
    uint32_t mode;
    uint32_t clock; /* Ticks that it has been steered for. A game with no platforms may leave its own tick at 0. */
    uint32_t ticks; /* In this mode, or toward this corner. */
    uint32_t air_ticks;
    uint32_t held_as; /* The status of MODE_HOLD. */

    uint32_t map_revision, rules_revision;
    fh_vec3 goal;      /* As it was when the way was found. */
    fh_vec3 leg_start; /* Where it turned for the next corner, in that corner's frame. */
    uint32_t next, count, end;
    kept_corner corners[KEPT_CORNERS];

    uint32_t link, link_serial;
    uint32_t made[2]; /* The serials of the last links that it made toward a goal near `made_for`. */
    fh_vec3 made_for;
    uint32_t repeats; /* It has made one of those again so often, and so goes in a circle. */
    target link_start;
    maneuver how;
    fh_vec3 link_end; /* Of the link that it is making, or made last. */
    pilot pilot;

    float nearest;       /* m: the least that it has been from the next corner... */
    uint32_t idle_ticks; /* ...and how long ago that was. */
    uint32_t mishaps;    /* Since it last got nearer than `least_left`. They vary what it tries. */
    uint32_t jams;       /* The same, for those that other characters caused. */
    float least_left;
    uint32_t jostled_ticks; /* Left in which it may be off its way, since it pressed on somebody. */

    uint32_t barrier_count, ban_count, banned_at;
    barrier barriers[KEPT_BARRIERS];
    barrier_note notes[KEPT_BARRIERS];
    uint32_t bans[KEPT_BANS]; /* The serials of links that it keeps failing at. */
} follower_data;

_Static_assert(sizeof(follower_data) <= sizeof(fh_follower), "a follower's data must fit in the public struct");

typedef struct journey {
    const fh_route *route;
    const nav_map *map;
    const fh_world *world;
    fh_character_id character;
    senses now;
    fh_vec3 here; /* Its feet, as a map point. */
    follower_data own;
    fh_steering *out;
    fh_result result;
} journey;

/* Bits that differ from place to place, and are the same in a replay. */
static inline uint64_t chance_at(fh_vec3 point) { return scramble(digest_vec(0, point)); }

static inline void enter_mode(journey *j, follower_mode mode) {
    j->own.mode = mode;
    j->own.ticks = j->own.idle_ticks = 0;
    j->own.nearest = FLT_MAX;
}

static inline void hold(journey *j, fh_route_status status) {
    enter_mode(j, MODE_HOLD);
    /* Each looks again a little early, so that those who stopped on one tick do not all search on one tick. */
    j->own.ticks = (uint32_t)(chance_at(j->here) % (ticks_in(j->map, HOLD_TIME / 2) + 1));
    j->own.held_as = status;
}

static inline void ban_link(follower_data *own, uint32_t serial) {
    own->bans[own->ban_count < KEPT_BANS ? own->ban_count++ : own->clock % KEPT_BANS] = serial;
    own->banned_at = own->clock;
}

static inline void steer_to(const journey *j, const target *to) { j->out->input = fh_steer(j->map, &j->now, to); }

static inline void stand(const journey *j, fh_route_status status) {
    const senses *now = &j->now;
    target here = {.point = fh_frame_from_world(j->map, now->frame, now->tick, now->at),
                   .frame = now->frame,
                   .with_depth = status == FH_ROUTE_ARRIVED};
    steer_to(j, &here);
    j->out->status = status;
}

static inline bool is_last_leg(const follower_data *own) {
    return own->mode == MODE_TRAVEL && own->end == END_GOAL && own->next + 1 == own->count;
}

static inline void enter_maneuver(journey *j, target start, fh_vec3 end, maneuver how) {
    follower_data *own = &j->own;
    own->link_start = start;
    own->link_end = end;
    own->how = how;
    own->pilot = (pilot){.ticks = 0};
    enter_mode(j, MODE_MANEUVER);
}

/* A null link is the proof's last maneuver. */
static inline void begin_maneuver(journey *j, const map_link *link) {
    const map_anchor *anchors = j->map->anchors.items;
    if (link) {
        enter_maneuver(j, target_of_anchor(j->map, &anchors[link->from]), anchors[link->to].at, link->how);
    } else {
        enter_maneuver(j, j->route->goal, j->here, j->route->finale.how);
    }
}

/* Null if the map no longer has it. */
static inline const map_link *planned_link(const journey *j) {
    const follower_data *own = &j->own;
    const map_link *link =
        own->end == END_LINK && own->link < j->map->links.count ? &j->map->links.items[own->link] : NULL;
    return link && link->serial != 0 && link->serial == own->link_serial ? link : NULL;
}

/* ---- plan.c ---- */

/* Finds the way from where it is, and enters MODE_TRAVEL, or else MODE_HOLD. */
void fh_follower_plan(journey *j);
/* Whether the goal, the rules or the map have changed so much that it should find its way again now. */
bool fh_follower_is_stale(const journey *j);
/* Cells. */
float fh_follower_left(const journey *j);

/* ---- obstacles.c ---- */

/* For one that makes no headway: it goes round, takes another way, or holds. */
void fh_follower_unstick(journey *j);
/* For one whose walk, made just as it was surveyed, has ended at a wall: it takes that way to be closed. */
void fh_follower_blame_wall(journey *j);
/* Whether something stands just ahead on its way. */
bool fh_follower_is_obstructed(const journey *j);
/* Forgets the barriers whose cause has gone, and old bans. */
void fh_follower_forget(journey *j, bool all_characters);
/* Holds it back where others have turned it toward a drop. */
void fh_follower_mind_edge(journey *j);
/* For one that waits on top of others, who cannot jump while it is there: it walks about until it drops. */
void fh_follower_get_down(journey *j);
/* Whether another character stands at a point. */
bool fh_follower_is_taken(const journey *j, fh_pos feet);

/* ---- detour.c ---- */

/* Whether the character fits at a map point, with its feet a step up. `kinds` are those of fh_filter. */
bool fh_follower_fits(const journey *j, fh_vec3 point, uint32_t kinds);
/* A digest of the key of the collider that would reach deepest into it there, or 0 if none would. */
uint32_t fh_follower_culprit(const journey *j, fh_vec3 point);
/* Feels whether it can walk straight to a point nearby, over ground such as steep stairs that no area covers. */
bool fh_follower_can_cut(const journey *j, fh_vec3 to);
/* Feels for a way over the floor nearby to `to`. If there is one, or with `gain` one that ends so many cells nearer to
 * it, it enters MODE_DETOUR. */
bool fh_follower_go_round(journey *j, fh_vec3 to, float gain);

#endif
