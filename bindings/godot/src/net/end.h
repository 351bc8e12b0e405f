/* What FootholdNetServer and FootholdNetClient share. Each has a world of its own, with all of one level in it: every
 * end must have the same colliders, so the space that copies only what is near will not do. */
#ifndef FOOTHOLD_GODOT_NET_END_H
#define FOOTHOLD_GODOT_NET_END_H

#include "engine/classes.h"

/* One shape of one body. Its collider's key is its place in the list. */
typedef struct level_part {
    uint64_t body; /* An instance id. */
    fh_collider_id collider;
    transform in_body, body_at_start;
    fh_pose at_start;
} level_part;

/* It lives apart from its node, since a script may free the node from within a signal. */
typedef struct net_session {
    uint64_t owner; /* The node's instance id, or 0 once that has let go. */
    uint32_t users;
    bool is_stepping;
    fh_world *world;
    fh_server *server;
    fh_client *client;
    level_part *parts;
    size_t part_count;
} net_session;

/* The struct of both classes begins with this. */
typedef struct net_end {
    instance base;
    gd_path level;
    gd_name level_name;
    net_session *session; /* Null until it has started. */
} net_end;

/* ---- level.c ---- */

/* Adds the bodies at and under a node. False, with a message, if one cannot be had. */
bool level_copy(net_session *s, gd_object *node);
void move_body(void *self, const void *const *arguments, void *result);
/* Null, with a message, if the level has no such body. */
const level_part *level_find(const net_end *end, gd_object *body);
/* Where the body is, if its part is at this pose. */
transform level_body_at(const level_part *piece, fh_pose pose);

/* ---- end.c ---- */

/* Gives it a session with its level, but no server or client yet. False, with a message, if it cannot. */
bool end_open(net_end *end, char level_name[TEXT_SIZE]);
/* Keeps the session if `result` is FH_OK, and says why not otherwise. */
bool end_finish_opening(net_end *end, fh_result result);
void end_close(void *self);
/* The session, or null with a message: before it has started, and from within before_step. */
net_session *end_session(const net_end *end);
/* Logs the world's error unless `result` is FH_OK. */
bool end_accepts(const net_end *end, fh_result result);
/* Around work that emits signals. */
void session_hold(net_session *s);
void session_let_go(net_session *s);
/* Destroys the arguments. */
void session_emit(const net_session *s, const char *signal, gd_variant *arguments, int count);
/* Emits one of the TRIGGER_SIGNALS. */
void session_emit_trigger(const net_session *s, const fh_trigger_event *event);
/* An fh_tick_fn, whose context is the session. */
void session_before_step(fh_world *world, uint32_t tick, void *context);
void add_end_properties(property_list *list);
void get_world_hash(void *self, const void *const *arguments, void *result);

gd_variant whole_variant(int64_t value);
gd_variant bytes_variant(const void *bytes, size_t size);
/* These add to a Dictionary, which takes the value over. */
void put_value(void *dictionary, const char *key, gd_variant value);
void put_number(void *dictionary, const char *key, double value);
void put_stats(void *dictionary, const fh_net_stats *stats);

#define END_METHODS                                                                                                    \
    {"move_body",                                                                                                      \
     move_body,                                                                                                        \
     TYPE(NIL),                                                                                                        \
     {{"body", TYPE(OBJECT)}, {"transform", TYPE(TRANSFORM3D)}},                                                       \
     "Sends an [AnimatableBody3D] or an [Area3D] of the level to this global transform in the next step, carrying "    \
     "and pushing the characters. It does not move the node."},                                                        \
    {                                                                                                                  \
        "get_world_hash", get_world_hash, TYPE(INT), {{0}},                                                            \
            "Returns a hash of its world. Ends that have the same characters have the same one in [signal "            \
            "before_step] for a confirmed tick."                                                                       \
    }

#define TRIGGER_SIGNALS                                                                                                \
    {.name = "area_entered",                                                                                           \
     .arguments = {{"key", TYPE(INT)}, {"area", TYPE(OBJECT)}},                                                        \
     .help = "A character has entered a shape of an [Area3D] of the level that has a [FootholdSurface]. It is "        \
             "emitted once, however often its tick is replayed."},                                                     \
    {                                                                                                                  \
        .name = "area_exited", .arguments = {{"key", TYPE(INT)}, {"area", TYPE(OBJECT)}},                              \
        .help =                                                                                                        \
            "It has left that shape. On a client, this also follows an entry that was predicted and did not happen."   \
    }

#define BEFORE_STEP_SIGNAL                                                                                             \
    {                                                                                                                  \
        .name = "before_step", .arguments = {{"tick", TYPE(INT)}},                                                     \
        .help = "Emitted before each step, on the server and on each client, where it is emitted again for each tick " \
                "that is replayed. Call [method move_body] here, with a transform that depends only on [param tick], " \
                "and clients predict the body exactly."                                                                \
    }

#endif
