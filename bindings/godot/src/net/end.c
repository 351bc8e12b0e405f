#include "net/end.h"

void session_hold(net_session *s) { s->users++; }

void session_let_go(net_session *s) {
    if (--s->users == 0) {
        fh_server_destroy(s->server);
        fh_client_destroy(s->client);
        fh_world_destroy(s->world);
        release(s->parts);
        release(s);
    }
}

void end_close(void *self) {
    net_end *end = self;
    if (end->session) {
        end->session->owner = 0;
        session_let_go(end->session);
        end->session = NULL;
    }
}

bool end_open(net_end *end, char level_name[TEXT_SIZE]) {
    gd_object *node = end->base.object;
    gd_object *level = gd_Node_is_inside_tree(node) ? gd_Node_get_node_or_null(node, &end->level) : NULL;
    if (!level) {
        log_error(node, "It cannot start", "it must be in the tree, and its level must name a node");
        return false;
    }
    end_close(end);
    end->session = allocate(sizeof *end->session);
    *end->session = (net_session){.owner = engine.id_of(node), .users = 1};
    fh_world_def def = fh_default_world_def();
    def.allocator = engine_allocator();
    if (fh_world_create(&def, &end->session->world) != FH_OK || !level_copy(end->session, level)) {
        end_close(end);
        return false;
    }
    text_of(TYPE(STRING_NAME), &end->level_name, level_name);
    return true;
}

bool end_accepts(const net_end *end, fh_result result) {
    if (result != FH_OK) {
        log_error(end->base.object, "The call is refused", fh_world_error(end->session->world));
    }
    return result == FH_OK;
}

bool end_finish_opening(net_end *end, fh_result result) {
    if (!end_accepts(end, result)) {
        end_close(end);
    }
    return result == FH_OK;
}

net_session *end_session(const net_end *end) {
    if (!end->session || end->session->is_stepping) {
        log_error(end->base.object, "The call is refused",
                  end->session ? "before_step may call only move_body and get_world_hash" : "call start() first");
        return NULL;
    }
    return end->session;
}

void session_emit(const net_session *s, const char *signal, gd_variant *arguments, int count) {
    if (s->owner) {
        emit(engine.object_of(s->owner), signal, arguments, count);
    }
    for (int i = 0; i < count; i++) {
        engine.variant_destroy(&arguments[i]);
    }
}

void session_emit_trigger(const net_session *s, const fh_trigger_event *event) {
    if (event->kind != FH_TRIGGER_TOO_MANY && event->trigger_key < s->part_count) {
        gd_object *area = engine.object_of(s->parts[event->trigger_key].body);
        session_emit(s, event->kind == FH_TRIGGER_ENTERED ? "area_entered" : "area_exited",
                     (gd_variant[]){whole_variant((int64_t)event->mover_key), variant_of(TYPE(OBJECT), &area)}, 2);
    }
}

void session_before_step(fh_world *world, uint32_t tick, void *context) {
    (void)world;
    net_session *s = context;
    s->is_stepping = true;
    session_emit(s, "before_step", (gd_variant[]){whole_variant(tick)}, 1);
    s->is_stepping = false;
}

void get_world_hash(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    const net_session *s = ((net_end *)self)->session;
    *(uint64_t *)result = s ? fh_world_hash(s->world) : 0;
}

void add_end_properties(property_list *list) {
    static const property_def SHARED[] = {
        {.name = "level",
         .storage = STORE_PATH,
         .offset = offsetof(net_end, level),
         .text = "Node",
         .help =
             "The node that has the level under it: each [StaticBody3D], each [AnimatableBody3D], and each [Area3D] "
             "that has a [FootholdSurface]. It is read once, by [method start], and must be the same on every end."},
        {.name = "level_name",
         .storage = STORE_NAME,
         .offset = offsetof(net_end, level_name),
         .text = "",
         .help = "A client whose level has another name, or other shapes, is refused."}};
    add_properties(list, SHARED, COUNT(SHARED));
}

gd_variant whole_variant(int64_t value) { return variant_of(TYPE(INT), &value); }

gd_variant bytes_variant(const void *bytes, size_t size) {
    gd_packed packed = bytes_of(bytes, size);
    gd_variant made = variant_of(TYPE(PACKED_BYTE_ARRAY), &packed);
    engine_release(TYPE(PACKED_BYTE_ARRAY), &packed);
    return made;
}

void put_value(void *dictionary, const char *key, gd_variant value) {
    gd_string text = string_of(key);
    gd_variant name = variant_of(TYPE(STRING), &text);
    *(gd_variant *)engine.dictionary_item(dictionary, &name) = value;
    engine.variant_destroy(&name);
    engine_release(TYPE(STRING), &text);
}

void put_number(void *dictionary, const char *key, double value) {
    put_value(dictionary, key, variant_of(TYPE(FLOAT), &value));
}

void put_stats(void *dictionary, const fh_net_stats *stats) {
    const struct {
        const char *key;
        uint64_t value;
    } counts[] = {{"bytes_sent", stats->bytes_sent},
                  {"bytes_received", stats->bytes_received},
                  {"damaged", stats->damaged},
                  {"late", stats->late},
                  {"repeated", stats->repeated},
                  {"foreign", stats->foreign},
                  {"missed_inputs", stats->missed_inputs},
                  {"corrections", stats->corrections},
                  {"desyncs", stats->desyncs}};
    put_number(dictionary, "round_trip", stats->round_trip);
    put_number(dictionary, "loss", stats->loss);
    for (size_t i = 0; i < COUNT(counts); i++) {
        put_value(dictionary, counts[i].key, whole_variant((int64_t)counts[i].value));
    }
}
