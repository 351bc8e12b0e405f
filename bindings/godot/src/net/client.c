/* The class FootholdNetClient. */
#include "engine/properties.h"
#include "net/end.h"
#include "nodes/character.h"
#include "nodes/nodes.h"

#include <string.h>

typedef struct client_node {
    net_end end;
    fh_client_def def;
    fh_character_input input;
    uint8_t data[FH_MAX_INPUT_DATA];
    size_t data_size;
    uint64_t shown[FH_MAX_RELEVANT]; /* The keys of the characters that have appeared. */
    uint32_t shown_count;
    bool has_told_refusal;
} client_node;

/* By their bits in fh_event. */
static const char *const EVENT_NAMES[] = {"jumped",  "landed",  "left_ground", "hit_wall", "hit_ceiling",
                                          "stepped", "crushed", "respawned",   "launched", "locomotion_changed"};

static gd_variant text_variant(const char *text) {
    gd_string string = string_of(text);
    gd_variant made = variant_of(TYPE(STRING), &string);
    engine_release(TYPE(STRING), &string);
    return made;
}

/* In all of these, a signal may have freed the node, and then the session has no owner. */

static void predict(client_node *node, net_session *s) {
    uint32_t ticks = 0;
    fh_client_advance(s->client, gd_Node_get_process_delta_time(node->end.base.object), &ticks);
    for (; ticks > 0 && s->owner; ticks--) {
        session_emit(s, "input_wanted", NULL, 0);
        if (s->owner) {
            size_t size = node->data_size;
            node->data_size = 0;
            fh_client_step(s->client, &node->input, node->data, size);
        }
    }
    uint8_t bytes[FH_MAX_PACKET_SIZE];
    for (size_t size = 0; fh_client_next_packet(s->client, bytes, sizeof bytes, &size) == FH_OK;) {
        session_emit(s, "packet_ready", (gd_variant[]){bytes_variant(bytes, size)}, 1);
    }
}

static bool has_key(const uint64_t *keys, uint32_t count, uint64_t key) {
    while (count > 0 && keys[count - 1] != key) {
        count--;
    }
    return count > 0;
}

static void tell_who_came_and_went(client_node *node, const net_session *s) {
    uint64_t before[FH_MAX_RELEVANT];
    uint64_t now[FH_MAX_RELEVANT];
    fh_drawn_pose poses[FH_MAX_RELEVANT];
    uint32_t before_count = node->shown_count;
    uint32_t count = 0;
    fh_client_get_poses(s->client, poses, FH_MAX_RELEVANT, &count);
    memcpy(before, node->shown, before_count * sizeof *before);
    for (uint32_t i = 0; i < count; i++) {
        node->shown[i] = now[i] = poses[i].key;
    }
    node->shown_count = count;
    for (uint32_t i = 0; i < before_count; i++) {
        if (!has_key(now, count, before[i])) {
            session_emit(s, "character_vanished", (gd_variant[]){whole_variant((int64_t)before[i])}, 1);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!has_key(before, before_count, now[i])) {
            session_emit(s, "character_appeared", (gd_variant[]){whole_variant((int64_t)now[i])}, 1);
        }
    }
}

static void tell_events(const net_session *s) {
    for (fh_client_event event; fh_client_next_event(s->client, &event) == FH_OK;) {
        for (size_t bit = 0; bit < COUNT(EVENT_NAMES); bit++) {
            if (event.flags >> bit & 1) {
                session_emit(s, "character_event",
                             (gd_variant[]){whole_variant((int64_t)event.key), text_variant(EVENT_NAMES[bit])}, 2);
            }
        }
    }
    for (fh_trigger_event event; fh_client_next_trigger_event(s->client, &event) == FH_OK;) {
        session_emit_trigger(s, &event);
    }
}

static void play(client_node *node, net_session *s) {
    predict(node, s);
    if (s->owner) {
        tell_who_came_and_went(node, s);
    }
    tell_events(s);
    if (s->owner && !node->has_told_refusal && *fh_client_refusal(s->client)) {
        node->has_told_refusal = true;
        session_emit(s, "refused", (gd_variant[]){text_variant(fh_client_refusal(s->client))}, 1);
    }
    session_emit(s, "advanced", NULL, 0);
}

static void notify(void *self, int32_t what) {
    net_session *s = ((net_end *)self)->session;
    if (what == NOTIFICATION_EXIT_TREE) {
        end_close(self);
    } else if (what == NOTIFICATION_INTERNAL_PROCESS && s) {
        session_hold(s);
        play(self, s);
        session_let_go(s);
    }
}

static void start(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    client_node *node = self;
    char name[TEXT_SIZE];
    *(bool *)result = end_open(self, name);
    if (*(bool *)result) {
        net_session *s = node->end.session;
        fh_client_def def = node->def;
        def.level = name;
        def.before_step = session_before_step;
        def.context = s;
        node->has_told_refusal = false;
        *(bool *)result = end_finish_opening(self, fh_client_create(s->world, &def, &s->client));
        gd_Node_set_process_internal(node->end.base.object, true);
    }
}

static void receive(void *self, const void *const *arguments, void *result) {
    (void)result;
    const net_session *s = end_session(self);
    gd_packed *packet = (gd_packed *)arguments[0];
    if (s) {
        end_accepts(self, fh_client_receive(s->client, packet->items, (size_t)gd_PackedByteArray_size(packet)));
    }
}

static void send_data(void *self, const void *const *arguments, void *result) {
    (void)result;
    client_node *node = self;
    gd_packed *data = (gd_packed *)arguments[0];
    size_t size = (size_t)gd_PackedByteArray_size(data);
    if (size > FH_MAX_INPUT_DATA) {
        log_error(node->end.base.object, "The call is refused", "an input has room for 32 bytes of data");
        return;
    }
    node->data_size = size;
    if (size > 0) {
        memcpy(node->data, data->items, size);
    }
}

static void get_pose(void *self, const void *const *arguments, void *result) {
    const net_session *s = end_session(self);
    fh_character_id id;
    fh_drawn_pose pose;
    if (!s || fh_character_find(s->world, *(const uint64_t *)arguments[0], &id) != FH_OK ||
        fh_client_get_pose(s->client, id, &pose) != FH_OK) {
        return;
    }
    transform place = {basis_of(pose.rotation), to_vec(pose.position)};
    place.origin = along(place.origin, column(&place.basis, 1), pose.step_offset);
    put_value(result, "transform", variant_of(TYPE(TRANSFORM3D), &place));
    put_value(result, "own", variant_of(TYPE(BOOL), &pose.own));
    put_value(result, "snapped", variant_of(TYPE(BOOL), &pose.snapped));
    put_value(result, "animation", text_variant(animation_name(pose.animation)));
    put_number(result, "animation_phase", pose.animation_phase);
    put_number(result, "height", pose.height);
}

static void get_body_transform(void *self, const void *const *arguments, void *result) {
    const net_session *s = end_session(self);
    const level_part *first = s ? level_find(self, *(gd_object *const *)arguments[0]) : NULL;
    fh_pose pose;
    bool is_known = first && fh_client_get_collider_pose(s->client, first->collider, &pose) == FH_OK;
    *(transform *)result = is_known ? level_body_at(first, pose) : (transform){NO_TURN, ZERO};
}

static void get_stats(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    const net_session *s = end_session(self);
    fh_client_state state;
    if (s && fh_client_get_state(s->client, &state) == FH_OK) {
        put_value(result, "tick", whole_variant(state.tick));
        put_value(result, "confirmed_tick", whole_variant(state.confirmed_tick));
        put_stats(result, &state.stats);
    }
}

static void get_desync(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    const net_session *s = end_session(self);
    fh_desync desync;
    if (s && fh_client_get_desync(s->client, &desync) == FH_OK) {
        gd_object *body =
            desync.of_collider && desync.key < s->part_count ? engine.object_of(s->parts[desync.key].body) : NULL;
        put_value(result, "tick", whole_variant(desync.tick));
        put_value(result, "key", whole_variant(desync.of_collider ? 0 : (int64_t)desync.key));
        put_value(result, "collider", variant_of(TYPE(OBJECT), &body));
        put_value(result, "field", text_variant(desync.field));
        put_number(result, "server_value", desync.server_value);
        put_number(result, "client_value", desync.client_value);
    }
}

static const method_def METHODS[] = {
    {"start",
     start,
     TYPE(BOOL),
     {{0}},
     "Reads the level, asks the server to join, and advances in each frame from now until it leaves the tree. Returns "
     "[code]false[/code], and logs why, if it cannot."},
    {"receive",
     receive,
     TYPE(NIL),
     {{"packet", TYPE(PACKED_BYTE_ARRAY)}},
     "Takes a packet. Pass it only those that come from the server."},
    {"send_data",
     send_data,
     TYPE(NIL),
     {{"data", TYPE(PACKED_BYTE_ARRAY)}},
     "Sends up to 32 bytes of your own with the next input. The server finds them in [method "
     "FootholdNetServer.get_player]."},
    {"get_pose",
     get_pose,
     TYPE(DICTIONARY),
     {{"key", TYPE(INT)}},
     "Returns how to draw a character in this frame: the global [code]transform[/code] for a model that faces +Z, "
     "[code]height[/code], [code]animation[/code], [code]animation_phase[/code], whether it is the player's "
     "[code]own[/code], and whether it has just [code]snapped[/code] to a new place. It is empty for a key that the "
     "client lacks."},
    {"get_body_transform",
     get_body_transform,
     TYPE(TRANSFORM3D),
     {{"body", TYPE(OBJECT)}},
     "Returns where to draw a body of the level, so that those who stand on it are drawn on it."},
    {"get_stats",
     get_stats,
     TYPE(DICTIONARY),
     {{0}},
     "Returns [code]tick[/code], [code]confirmed_tick[/code], [code]round_trip[/code], [code]loss[/code], "
     "[code]bytes_sent[/code], [code]bytes_received[/code], [code]missed_inputs[/code], [code]corrections[/code], "
     "[code]desyncs[/code], and the counts of dropped packets."},
    {"get_desync",
     get_desync,
     TYPE(DICTIONARY),
     {{0}},
     "Returns the [code]tick[/code], the character's [code]key[/code] or the [code]collider[/code], the "
     "[code]field[/code], the [code]server_value[/code] and the [code]client_value[/code] of the last time that it "
     "differed from the server. It is empty if it never has."},
    END_METHODS,
    {0}};

static const method_def SIGNALS[] = {
    {.name = "packet_ready",
     .arguments = {{"packet", TYPE(PACKED_BYTE_ARRAY)}},
     .help = "Send this to the server, unreliably."},
    {.name = "input_wanted", .help = "A new tick is due. Set [member input_move] and the rest."},
    {.name = "advanced", .help = "This frame's ticks are done. Place your models with [method get_pose]."},
    {.name = "character_appeared", .arguments = {{"key", TYPE(INT)}}, .help = "Add a model for it."},
    {.name = "character_vanished", .arguments = {{"key", TYPE(INT)}}, .help = "Remove its model."},
    {.name = "character_event",
     .arguments = {{"key", TYPE(INT)}, {"event", TYPE(STRING)}},
     .help = "The event has the name of a signal of [FootholdCharacter3D], such as jumped or landed. Each is emitted "
             "once, however often its tick is replayed."},
    {.name = "refused",
     .arguments = {{"reason", TYPE(STRING)}},
     .help = "The server has another release or level, or is full."},
    TRIGGER_SIGNALS,
    BEFORE_STEP_SIGNAL,
    {0}};

static bool is_sent(const char *name) {
    static const char *const SENT[] = {"move", "facing", "jump", "crouch", "sprint", "drop_through"};
    for (size_t i = 0; i < COUNT(SENT); i++) {
        if (strcmp(name, SENT[i]) == 0) {
            return true;
        }
    }
    return false;
}

#define OPTION(member, in, from, to, text)                                                                             \
    {                                                                                                                  \
        .name = #member, .storage = STORE_FLOAT, .offset = offsetof(client_node, def.member), .unit = (in),            \
        .lowest = (from), .highest = (to), .usual = {usual.member}, .help = (text)                                     \
    }

static void list_properties(property_list *list) {
    fh_client_def usual = fh_default_client_def();
    const property_def own[] = {
        OPTION(input_margin, FH_UNIT_SECONDS, 0, 0.2,
               "Inputs should reach the server this early, on top of the link's jitter."),
        OPTION(correction_speed, FH_UNIT_METRES_PER_SECOND, 0.01, FH_MAX_SPEED,
               "The fastest that the player's model slides to where a correction put its character."),
        OPTION(snap_distance, FH_UNIT_METRES, 0, FH_MAX_EXTENT, "A larger correction is shown at once.")};
    add_end_properties(list);
    add_properties(list, own, COUNT(own));
    add_fields(list, FH_FIELDS_INPUT, offsetof(client_node, input), is_sent);
}

class_def net_client_class = {.name = "FootholdNetClient",
                              .parent = "Node",
                              .brief = "Sends a player's inputs to a FootholdNetServer, and predicts its characters.",
                              .help = "It has a world of its own, with a copy of the level. It says which characters "
                                      "there are and where to draw them, and your script gives each a model. It takes "
                                      "and gives packets as bytes, so it works on any [MultiplayerPeer].",
                              .size = sizeof(client_node),
                              .list_properties = list_properties,
                              .methods = METHODS,
                              .signals = SIGNALS,
                              .destroy = end_close,
                              .notify = notify};
