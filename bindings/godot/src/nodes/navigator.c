/* FootholdNavigator: steers its parent to a goal, and answers questions about the map. */
#include "engine/properties.h"
#include "nodes/navigation.h"
#include "nodes/nodes.h"

static const char *const STATUS_NAMES[] = {"moving", "waiting", "arrived", "no_way", "blocked"};
static const char *const LINK_NAMES[] = {"walk", "drop", "jump", "ladder", "swim", "mantle", "pad", "ride"};

character *navigator_character(const navigator *self) {
    gd_object *parent = gd_Node_get_parent(self->base.object);
    if (!self->navigation || !is_a(parent, "FootholdCharacter3D")) {
        return NULL;
    }
    character *own = table_find(&self->navigation->space->agents, gd_CollisionObject3D_get_rid(parent));
    return own && own->agent.is_awake && own->has_state ? own : NULL;
}

void navigator_leave(navigator *self) {
    character *own = navigator_character(self);
    if (own && self->has_goal) {
        own->input = fh_default_character_input();
    }
    if (self->navigation) {
        table_remove(&self->navigation->navigators, (uintptr_t)self);
    }
    fh_route_destroy(self->route);
    self->route = NULL;
    self->navigation = NULL;
    self->follower = (fh_follower){{0}};
}

static void join(navigator *self) {
    gd_object *node = self->base.object;
    gd_object *parent = gd_Node_get_parent(node);
    gd_object *named = self->navigation_path.opaque ? gd_Node_get_node_or_null(node, &self->navigation_path) : NULL;
    space *s =
        is_a(parent, "FootholdCharacter3D") && (named || !self->navigation_path.opaque) ? space_join(parent) : NULL;
    if (s) {
        self->navigation = navigation_find(named, s);
        space_leave(s);
    }
    if (self->navigation) {
        table_set(&self->navigation->navigators, (uintptr_t)self, self);
    } else if (self->has_goal && !self->has_complained) {
        log_error(node, "It cannot steer", "it needs a FootholdCharacter3D as its parent, and a FootholdNavigation3D.");
        self->has_complained = true;
    }
}

/* Null until the survey has ended. */
static fh_route *route_of(navigator *self) {
    if (!self->route && self->navigation && self->navigation->is_ready &&
        fh_route_create(self->navigation->survey, &self->route) == FH_OK) {
        fh_route_set_rules(self->route, &self->rules);
        for (uint32_t i = 0; i < self->cost_count; i++) {
            fh_route_set_material_cost(self->route, self->costs[i].material, self->costs[i].cost);
        }
        self->goal_is_new = true;
    }
    return self->route;
}

static fh_steering next_steering(navigator *self, const character *own) {
    const fh_world *world = self->navigation->space->world;
    fh_steering steering = {.input = fh_default_character_input(), .status = FH_ROUTE_WAITING};
    if (!route_of(self)) {
        return steering;
    }
    /* A goal that is not on the map may come to be, as when a door opens. */
    if (self->goal_is_new) {
        self->goal_is_new = fh_route_set_goal(self->route, world, 0, to_pos(self->goal), self->goal_distance) != FH_OK;
    }
    steering.status = FH_ROUTE_NO_WAY;
    fh_character_settings settings;
    if (fh_route_steer(self->route, world, 0, own->agent.character, &self->follower, &steering) == FH_ERROR_INVALID &&
        !self->has_complained && fh_character_get_settings(world, own->agent.character, &settings) == FH_OK) {
        log_error(self->base.object, "The survey was made for a character that differs in this setting",
                  fh_route_find_misfit(self->route, &settings));
        self->has_complained = true;
    }
    /* It has come only to the last goal that was on the map. */
    steering.status = self->goal_is_new && steering.status == FH_ROUTE_ARRIVED ? FH_ROUTE_NO_WAY : steering.status;
    return steering;
}

/* It runs after its parent has moved, and so gives the input for the next frame. */
static void steer(navigator *self) {
    if (!self->navigation) {
        join(self);
    }
    character *own = self->has_goal ? navigator_character(self) : NULL;
    if (!own) {
        return;
    }
    fh_route_status before = self->steering.status;
    self->steering = next_steering(self, own);
    own->use_actions = false;
    own->input = self->steering.input;
    if (self->steering.status != before) {
        gd_name name = name_of(STATUS_NAMES[self->steering.status]);
        gd_variant status = variant_of(TYPE(STRING_NAME), &name);
        engine_release(TYPE(STRING_NAME), &name);
        emit(self->base.object, "status_changed", &status, 1);
        engine.variant_destroy(&status);
    }
}

static void notify(void *self, int32_t what) {
    gd_object *node = ((instance *)self)->object;
    if (what == NOTIFICATION_READY && !gd_Engine_is_editor_hint()) {
        gd_Node_set_physics_process_internal(node, true);
    } else if (what == NOTIFICATION_EXIT_TREE) {
        navigator_leave(self);
    } else if (what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS) {
        steer(self);
    }
}

static void start(void *self) { ((navigator *)self)->rules = fh_default_route_rules(); }

static void changed(void *self, const property_def *property) {
    navigator *own = self;
    if (property->storage == STORE_PATH) {
        navigator_leave(own);
    } else if (own->route) {
        fh_route_set_rules(own->route, &own->rules);
    }
}

static void warn(void *self, gd_packed *warnings) {
    if (!is_a(gd_Node_get_parent(((instance *)self)->object), "FootholdCharacter3D")) {
        add_warning(warnings, "Make it a child of a FootholdCharacter3D.");
    }
}

static fh_pos point_argument(const void *const *arguments, int index) {
    return to_pos(*(const fh_vec3 *)arguments[index]);
}

static void set_goal(void *self, const void *const *arguments, void *result) {
    (void)result;
    navigator *own = self;
    fh_vec3 goal = *(const fh_vec3 *)arguments[0];
    double distance = *(const double *)arguments[1];
    if (!is_within(goal, (float)FH_MAX_COORDINATE) || !(distance >= 0 && distance <= FH_MAX_DISPLACEMENT)) {
        log_error(own->base.object, "The goal is ignored", "its position or its distance is out of range.");
        return;
    }
    own->steering.status = own->has_goal && same(goal, own->goal) ? own->steering.status
                           : own->route                           ? FH_ROUTE_MOVING
                                                                  : FH_ROUTE_WAITING;
    own->goal = goal;
    own->goal_distance = (float)distance;
    own->has_goal = own->goal_is_new = true;
}

static void clear_goal(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    (void)result;
    navigator *own = self;
    character *parent = own->has_goal ? navigator_character(own) : NULL;
    if (parent) {
        parent->input = fh_default_character_input();
    }
    own->has_goal = false;
    own->follower = (fh_follower){{0}};
}

static void get_status(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    const navigator *own = self;
    *(gd_name *)result = name_of(own->has_goal ? STATUS_NAMES[own->steering.status] : "idle");
}

static void set_material_cost(void *self, const void *const *arguments, void *result) {
    (void)result;
    navigator *own = self;
    int64_t material = *(const int64_t *)arguments[0];
    double cost = *(const double *)arguments[1];
    uint32_t at = 0;
    while (at < own->cost_count && own->costs[at].material != material) {
        at++;
    }
    if (material < 0 || material > UINT16_MAX || !(cost >= 1 && cost <= FH_MAX_ROUTE_COST) ||
        at == FH_MAX_ROUTE_MATERIALS) {
        log_error(own->base.object, "The cost is ignored",
                  "up to 16 materials, from 0 to 65535, may each cost from 1 to 1000.");
        return;
    }
    own->costs[at].material = (uint16_t)material;
    own->costs[at].cost = (float)cost;
    own->cost_count += at == own->cost_count;
    if (own->route) {
        fh_route_set_material_cost(own->route, (uint16_t)material, (float)cost);
    }
}

/* Gives the corners, to be released. */
static fh_path_corner *find_corners(navigator *self, const void *const *arguments, uint32_t *count) {
    fh_route_path path = {0};
    fh_pos from = point_argument(arguments, 0);
    fh_pos to = point_argument(arguments, 1);
    const fh_world *world = route_of(self) ? self->navigation->space->world : NULL;
    fh_route_find_path(self->route, world, 0, from, to, NULL, 0, &path);
    fh_path_corner *corners = allocate((path.corner_count + 1) * sizeof *corners);
    fh_route_find_path(self->route, world, 0, from, to, corners, path.corner_count, &path);
    *count = path.corner_count;
    return corners;
}

static void find_path(void *self, const void *const *arguments, void *result) {
    uint32_t count = 0;
    fh_path_corner *corners = find_corners(self, arguments, &count);
    gd_packed *points = result;
    gd_PackedVector3Array_resize(points, count);
    for (uint32_t i = 0; i < count && points->items; i++) {
        ((fh_vec3 *)points->items)[i] = to_vec(corners[i].position);
    }
    release(corners);
}

static void find_path_links(void *self, const void *const *arguments, void *result) {
    uint32_t count = 0;
    fh_path_corner *corners = find_corners(self, arguments, &count);
    for (uint32_t i = 0; i + 1 < count; i++) {
        gd_string name = string_of(LINK_NAMES[corners[i].onward]);
        gd_PackedStringArray_push_back(result, &name);
        engine_release(TYPE(STRING), &name);
    }
    release(corners);
}

static void find_nearest(void *self, const void *const *arguments, void *result) {
    navigator *own = self;
    fh_pos point = point_argument(arguments, 0);
    if (route_of(own)) {
        fh_route_find_nearest(own->route, own->navigation->space->world, 0, point, point_argument(arguments, 1),
                              &point);
    }
    *(fh_vec3 *)result = to_vec(point);
}

static void find_random(void *self, const void *const *arguments, void *result) {
    navigator *own = self;
    fh_pos point = point_argument(arguments, 0);
    if (route_of(own)) {
        fh_route_find_random(own->route, own->navigation->space->world, 0, point, (float)*(const double *)arguments[1],
                             (uint64_t) * (const int64_t *)arguments[2], &point);
    }
    *(fh_vec3 *)result = to_vec(point);
}

static void is_walk_clear(void *self, const void *const *arguments, void *result) {
    bool clear = false;
    fh_route_is_walk_clear(route_of(self), point_argument(arguments, 0), point_argument(arguments, 1), &clear);
    *(bool *)result = clear;
}

#define RULE(member, text)                                                                                             \
    {                                                                                                                  \
        .name = #member, .storage = STORE_BOOL, .offset = offsetof(navigator, rules.member), .highest = 1,             \
        .usual = {1}, .help = (text)                                                                                   \
    }

static void list_properties(property_list *list) {
    static const property_def PROPERTIES[] = {
        {.name = "navigation",
         .storage = STORE_PATH,
         .offset = offsetof(navigator, navigation_path),
         .text = "FootholdNavigation3D",
         .help = "The region whose map it uses. If this is empty, it uses the first in its world."},
        RULE(jumps, "Whether it may jump."),
        RULE(ladders, "Whether it may climb ladders."),
        RULE(swims, "Whether it may swim."),
        RULE(pads, "Whether it may use launch pads."),
        {.name = "longest_drop",
         .storage = STORE_FLOAT,
         .offset = offsetof(navigator, rules.longest_drop),
         .unit = FH_UNIT_METRES,
         .highest = FH_MAX_DISPLACEMENT,
         .usual = {FH_MAX_DISPLACEMENT},
         .help = "The furthest that it may drop or jump down."},
        {.name = "water_cost",
         .storage = STORE_FLOAT,
         .offset = offsetof(navigator, rules.water_cost),
         .lowest = 1,
         .highest = FH_MAX_ROUTE_COST,
         .usual = {1},
         .help = "A metre of wading or swimming counts as so many metres."}};
    add_properties(list, PROPERTIES, COUNT(PROPERTIES));
}

#define FROM_AND_TO                                                                                                    \
    {                                                                                                                  \
        {"from", TYPE(VECTOR3)}, { "to", TYPE(VECTOR3) }                                                               \
    }

static const method_def METHODS[] = {
    {"set_goal",
     set_goal,
     TYPE(NIL),
     {{"position", TYPE(VECTOR3)}, {"distance", TYPE(FLOAT)}},
     "Steers the character until its feet are within [param distance] of a global position. Call it in every frame to "
     "chase. It switches the character's [member FootholdCharacter3D.use_actions] off."},
    {"clear_goal", clear_goal, TYPE(NIL), {{0}}, "Stops steering the character."},
    {"get_status",
     get_status,
     TYPE(STRING_NAME),
     {{0}},
     "Returns [code]idle[/code], [code]moving[/code], [code]waiting[/code], [code]arrived[/code], [code]no_way[/code] "
     "or "
     "[code]blocked[/code]. It waits for the survey, and for characters who stand in its way."},
    {"set_material_cost",
     set_material_cost,
     TYPE(NIL),
     {{"material", TYPE(INT)}, {"cost", TYPE(FLOAT)}},
     "A metre of floor whose [FootholdSurface] has this material then counts as [param cost] metres."},
    {"find_path", find_path, TYPE(PACKED_VECTOR3_ARRAY), FROM_AND_TO,
     "Returns the corners of a path, with both ends. It is empty if there is no way, or the survey has not ended."},
    {"find_path_links", find_path_links, TYPE(PACKED_STRING_ARRAY), FROM_AND_TO,
     "Returns how that path goes from each corner to the next, such as [code]walk[/code], [code]jump[/code] or "
     "[code]ladder[/code]."},
    {"find_nearest", find_nearest, TYPE(VECTOR3), FROM_AND_TO,
     "Of all that can be reached from [param from], returns the point nearest to [param to]. Off the map, it returns "
     "[param from]."},
    {"find_random",
     find_random,
     TYPE(VECTOR3),
     {{"from", TYPE(VECTOR3)}, {"radius", TYPE(FLOAT)}, {"seed", TYPE(INT)}},
     "Returns a point within [param radius] that can be reached. The same seed gives the same point. Off the map, it "
     "returns [param from]."},
    {"is_walk_clear", is_walk_clear, TYPE(BOOL), FROM_AND_TO, "Returns whether a straight walk keeps to open floor."},
    WARNINGS_METHOD,
    {0}};

static const method_def SIGNALS[] = {{"status_changed",
                                      NULL,
                                      TYPE(NIL),
                                      {{"status", TYPE(STRING_NAME)}},
                                      "Emitted when steering changes what [method get_status] gives."},
                                     {0}};

class_def navigator_class = {
    .name = "FootholdNavigator",
    .parent = "Node",
    .brief = "Steers its parent, a FootholdCharacter3D, to a goal.",
    .help = "It walks, jumps and climbs by the map of a [FootholdNavigation3D], and goes round what the map lacks.",
    .size = sizeof(navigator),
    .list_properties = list_properties,
    .methods = METHODS,
    .signals = SIGNALS,
    .start = start,
    .notify = notify,
    .changed = changed,
    .warn = warn};
