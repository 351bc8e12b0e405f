/* The class FootholdNetServer. */
#include "engine/properties.h"
#include "net/end.h"
#include "nodes/nodes.h"

typedef struct server_node {
    net_end end;
    fh_server_def def;
    fh_character_settings settings;
} server_node;

#define WHOLE(index) (*(const int64_t *)arguments[index])
#define VECTOR(index) (*(const fh_vec3 *)arguments[index])

static int64_t key_of_character(const fh_world *world, fh_character_id character) {
    fh_character_state state;
    return fh_character_get_state(world, character, &state) == FH_OK ? (int64_t)state.key : 0;
}

/* They are copied first, since a script may change the world from within a signal. */
static void tell_trigger_events(const net_session *s) {
    uint32_t count = 0;
    fh_world_get_trigger_events(s->world, NULL, 0, &count);
    if (count == 0) {
        return;
    }
    fh_trigger_event *events = reallocate(NULL, count * sizeof *events);
    fh_world_get_trigger_events(s->world, events, count, &count);
    for (uint32_t i = 0; i < count; i++) {
        session_emit_trigger(s, &events[i]);
    }
    release(events);
}

static void serve(net_session *s) {
    for (fh_server_event event; fh_server_next_event(s->server, &event) == FH_OK;) {
        gd_variant told[] = {whole_variant(event.connection),
                             whole_variant(key_of_character(s->world, event.character))};
        bool joined = event.kind == FH_PLAYER_JOINED;
        session_emit(s, joined ? "player_joined" : "player_left", told, joined ? 1 : 2);
    }
    if (fh_server_step(s->server) != FH_OK) {
        log_error(engine.object_of(s->owner), "The server cannot step", fh_world_error(s->world));
    }
    tell_trigger_events(s);
    session_emit(s, "stepped", NULL, 0);
    uint8_t bytes[FH_MAX_PACKET_SIZE];
    size_t size = 0;
    for (uint32_t peer = 0; fh_server_next_packet(s->server, &peer, bytes, sizeof bytes, &size) == FH_OK;) {
        session_emit(s, "packet_ready", (gd_variant[]){whole_variant(peer), bytes_variant(bytes, size)}, 2);
    }
}

static void notify(void *self, int32_t what) {
    net_session *s = ((net_end *)self)->session;
    if (what == NOTIFICATION_EXIT_TREE) {
        end_close(self);
    } else if (what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS && s) {
        session_hold(s);
        serve(s);
        session_let_go(s);
    }
}

static void start(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    server_node *node = self;
    char name[TEXT_SIZE];
    *(bool *)result = end_open(self, name);
    if (*(bool *)result) {
        net_session *s = node->end.session;
        fh_server_def def = node->def;
        def.level = name;
        def.tick_rate = (uint32_t)gd_Engine_get_physics_ticks_per_second();
        def.before_step = session_before_step;
        def.context = s;
        *(bool *)result = end_finish_opening(self, fh_server_create(s->world, &def, &s->server));
        gd_Node_set_physics_process_internal(node->end.base.object, true);
    }
}

static void receive(void *self, const void *const *arguments, void *result) {
    (void)result;
    const net_session *s = end_session(self);
    gd_packed *packet = (gd_packed *)arguments[1];
    if (s) {
        fh_server_receive(s->server, (uint32_t)WHOLE(0), packet->items, (size_t)gd_PackedByteArray_size(packet));
    }
}

static void drop_peer(void *self, const void *const *arguments, void *result) {
    (void)result;
    const net_session *s = end_session(self);
    if (s) {
        fh_server_disconnect(s->server, (uint32_t)WHOLE(0));
    }
}

/* ---- Characters ---- */

/* The session, or null with a message. */
static const net_session *find_character(const net_end *end, int64_t key, fh_character_id *character) {
    const net_session *s = end_session(end);
    if (s && fh_character_find(s->world, (uint64_t)key, character) != FH_OK) {
        log_error(end->base.object, "The call is refused", "no character has this key");
        return NULL;
    }
    return s;
}

static void spawn(void *self, const void *const *arguments, void *result) {
    const net_session *s = end_session(self);
    fh_character_def def = {
        .position = to_pos(VECTOR(1)), .key = (uint64_t)WHOLE(0), .settings = ((server_node *)self)->settings};
    fh_character_id character;
    if (s && WHOLE(0) <= 0) {
        log_error(((instance *)self)->object, "The call is refused", "a key must be above 0");
    }
    *(bool *)result = s && WHOLE(0) > 0 && end_accepts(self, fh_character_create(s->world, &def, &character));
}

/* The first argument is the character's key. */
#define CHANGE(name, call)                                                                                             \
    static void name(void *self, const void *const *arguments, void *result) {                                         \
        (void)result;                                                                                                  \
        fh_character_id character;                                                                                     \
        const net_session *s = find_character(self, WHOLE(0), &character);                                             \
        if (s) {                                                                                                       \
            end_accepts(self, call);                                                                                   \
        }                                                                                                              \
    }

static fh_result set_named(fh_world *world, fh_character_id character, const void *name, const double *value) {
    char text[TEXT_SIZE];
    text_of(TYPE(STRING), name, text);
    return fh_character_set_field(world, character, text, value, 1);
}

CHANGE(despawn, fh_character_destroy(s->world, character))
CHANGE(give_to_peer, fh_server_set_character(s->server, (uint32_t)WHOLE(1), character))
CHANGE(teleport, fh_character_teleport(s->world, character, to_pos(VECTOR(1))))
CHANGE(add_impulse, fh_character_add_impulse(s->world, character, VECTOR(1)))
CHANGE(set_setting, set_named(s->world, character, arguments[1], arguments[2]))
CHANGE(steer, fh_character_set_input(s->world, character,
                                     &(fh_character_input){.move = VECTOR(1), .jump = *(const bool *)arguments[2]}))

static void get_feet(void *self, const void *const *arguments, void *result) {
    fh_character_id character;
    fh_character_state state = {0};
    const net_session *s = find_character(self, WHOLE(0), &character);
    if (s) {
        fh_character_get_state(s->world, character, &state);
    }
    *(fh_vec3 *)result = to_vec(state.position);
}

/* ---- Players ---- */

static void set_relevant(void *self, const void *const *arguments, void *result) {
    (void)result;
    const net_session *s = end_session(self);
    gd_packed *keys = (gd_packed *)arguments[1];
    if (s) {
        end_accepts(self, fh_server_set_relevant(s->server, (uint32_t)WHOLE(0), keys->items,
                                                 (uint32_t)gd_PackedInt64Array_size(keys)));
    }
}

static void get_player(void *self, const void *const *arguments, void *result) {
    const net_session *s = end_session(self);
    fh_player_state player;
    if (s && fh_server_get_player(s->server, (uint32_t)WHOLE(0), &player) == FH_OK) {
        put_value(result, "key", whole_variant(key_of_character(s->world, player.character)));
        put_value(result, "data", bytes_variant(player.data, player.data_size));
        put_value(result, "input_missed", variant_of(TYPE(BOOL), &player.input_missed));
        put_stats(result, &player.stats);
    }
}

static void cast_ray(void *self, const void *const *arguments, void *result) {
    const net_session *s = end_session(self);
    fh_ray ray = {.origin = to_pos(VECTOR(1)), .path = sub(VECTOR(2), VECTOR(1))};
    fh_hit hit;
    if (!s || fh_server_cast_ray(s->server, (uint32_t)WHOLE(0), &ray, NULL, &hit) != FH_OK) {
        return;
    }
    fh_vec3 point = to_vec(hit.point);
    fh_mover_state mover = {0};
    fh_collider_state collider;
    fh_mover_get_state(s->world, hit.mover, &mover);
    gd_object *body = fh_collider_get_state(s->world, hit.collider, &collider) == FH_OK
                          ? engine.object_of(s->parts[collider.key].body)
                          : NULL;
    put_value(result, "position", variant_of(TYPE(VECTOR3), &point));
    put_value(result, "normal", variant_of(TYPE(VECTOR3), &hit.normal));
    put_value(result, "key", whole_variant((int64_t)mover.key));
    put_value(result, "collider", variant_of(TYPE(OBJECT), &body));
}

#define PEER                                                                                                           \
    { "peer", TYPE(INT) }
#define KEY                                                                                                            \
    { "key", TYPE(INT) }

static const method_def METHODS[] = {
    {"start",
     start,
     TYPE(BOOL),
     {{0}},
     "Reads the level and the settings, and steps in each physics frame from now until it leaves the tree. Returns "
     "[code]false[/code], and logs why, if it cannot."},
    {"receive",
     receive,
     TYPE(NIL),
     {PEER, {"packet", TYPE(PACKED_BYTE_ARRAY)}},
     "Takes a client's packet. Connect [signal SceneMultiplayer.peer_packet] to it. A bad packet is counted and "
     "dropped."},
    {"drop_peer",
     drop_peer,
     TYPE(NIL),
     {PEER},
     "Forgets a peer. Connect [signal MultiplayerAPI.peer_disconnected] to it."},
    {"spawn",
     spawn,
     TYPE(BOOL),
     {KEY, {"feet", TYPE(VECTOR3)}},
     "Creates a character with this node's settings. Its key is a number above 0 that names it on every end."},
    {"despawn", despawn, TYPE(NIL), {KEY}, "Destroys a character."},
    {"give_to_peer", give_to_peer, TYPE(NIL), {KEY, PEER}, "Lets a player steer a character."},
    {"steer",
     steer,
     TYPE(NIL),
     {KEY, {"move", TYPE(VECTOR3)}, {"jump", TYPE(BOOL)}},
     "Sets the input of a character that no player steers. It holds until it is set again."},
    {"teleport", teleport, TYPE(NIL), {KEY, {"feet", TYPE(VECTOR3)}}, "Puts a character somewhere else."},
    {"add_impulse",
     add_impulse,
     TYPE(NIL),
     {KEY, {"impulse", TYPE(VECTOR3)}},
     "Knocks a character back by this change of velocity."},
    {"set_setting",
     set_setting,
     TYPE(NIL),
     {KEY, {"name", TYPE(STRING)}, {"value", TYPE(FLOAT)}},
     "Changes one setting of one character, such as [code]\"walk.speed\"[/code]. Angles are in radians."},
    {"get_feet", get_feet, TYPE(VECTOR3), {KEY}, "Returns where a character is."},
    {"set_relevant",
     set_relevant,
     TYPE(NIL),
     {PEER, {"keys", TYPE(PACKED_INT64_ARRAY)}},
     "From now on the peer is told only of its own character and of these. With an empty array, [member view_distance] "
     "decides again."},
    {"get_player",
     get_player,
     TYPE(DICTIONARY),
     {PEER},
     "Returns the player's [code]key[/code], the [code]data[/code] that came with the last step's input, "
     "[code]input_missed[/code], and the counts that [method FootholdNetClient.get_stats] has. It is empty for a peer "
     "that has not joined."},
    {"cast_ray",
     cast_ray,
     TYPE(DICTIONARY),
     {PEER, {"from", TYPE(VECTOR3)}, {"to", TYPE(VECTOR3)}},
     "Casts a ray at the world as the player saw it when it made the last step's input. Returns [code]position[/code], "
     "[code]normal[/code], and a character's [code]key[/code] or the level's [code]collider[/code]. It is empty for a "
     "miss."},
    END_METHODS,
    {0}};

static const method_def SIGNALS[] = {
    {.name = "packet_ready",
     .arguments = {PEER, {"packet", TYPE(PACKED_BYTE_ARRAY)}},
     .help = "Send this to the peer, unreliably."},
    {.name = "player_joined", .arguments = {PEER}, .help = "Call [method spawn] and [method give_to_peer]."},
    {.name = "player_left",
     .arguments = {PEER, KEY},
     .help = "Its character is still there. The key is 0 if it had none."},
    {.name = "stepped", .help = "The world has stepped. Read each player's data, and judge shots, here."},
    TRIGGER_SIGNALS,
    BEFORE_STEP_SIGNAL,
    {0}};

static bool is_any(const char *name) { return name != NULL; }

#define OPTION(member, kind, in, from, to, text)                                                                       \
    {                                                                                                                  \
        .name = #member, .storage = (kind), .offset = offsetof(server_node, def.member), .unit = (in),                 \
        .lowest = (from), .highest = (to), .usual = {usual.member}, .help = (text)                                     \
    }

static void list_properties(property_list *list) {
    fh_server_def usual = fh_default_server_def();
    const property_def own[] = {
        OPTION(max_players, STORE_UINT32, FH_UNIT_NONE, 1, FH_MAX_PLAYERS, "Any more are refused."),
        OPTION(snapshot_rate, STORE_UINT32, FH_UNIT_NONE, 5, 240,
               "About how many times a second each client is sent a packet."),
        OPTION(packet_size, STORE_UINT32, FH_UNIT_NONE, FH_MIN_PACKET_SIZE, FH_MAX_PACKET_SIZE,
               "Neither end makes a packet of more bytes."),
        OPTION(timeout, STORE_FLOAT, FH_UNIT_SECONDS, 0.1, 3600, "A player who is silent for this long is dropped."),
        OPTION(view_distance, STORE_FLOAT, FH_UNIT_METRES, 0, FH_MAX_EXTENT,
               "A client is told of the characters this near its own. 0 is no limit."),
        OPTION(near_distance, STORE_FLOAT, FH_UNIT_METRES, 0, FH_MAX_EXTENT,
               "A client draws characters this near its own where it predicts them, and those three times as far where "
               "they were a moment ago."),
        OPTION(rewind_time, STORE_FLOAT, FH_UNIT_SECONDS, 0, 1, "[method cast_ray] looks no further into the past.")};
    add_end_properties(list);
    add_properties(list, own, COUNT(own));
    add_fields(list, FH_FIELDS_CHARACTER, offsetof(server_node, settings), is_any);
}

class_def net_server_class = {
    .name = "FootholdNetServer",
    .parent = "Node",
    .brief = "Moves the characters of a networked game, and keeps each FootholdNetClient in step with it.",
    .help = "It has a world of its own, with a copy of the level. Its characters are not nodes: each has a key, and "
            "Godot's physics does not see them. It takes and gives packets as bytes, so it works on any "
            "[MultiplayerPeer]. The character settings below are those that [method spawn] uses.",
    .size = sizeof(server_node),
    .list_properties = list_properties,
    .methods = METHODS,
    .signals = SIGNALS,
    .destroy = end_close,
    .notify = notify};
