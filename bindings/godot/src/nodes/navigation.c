/* FootholdNavigation3D: surveys a box of the world a little in each frame, and then keeps its map up to date. */
#include "nodes/navigation.h"
#include "engine/properties.h"
#include "nodes/nodes.h"

#define STEPS_PER_ADVANCE 500U /* What one call of fh_survey_advance is taken to cost. */

static table navigations;

navigation *navigation_find(gd_object *node, const space *s) {
    navigation *first = NULL;
    FOR_EACH(navigation, each, &navigations) {
        first = !first && each->space == s && (!node || each->base.object == node) ? each : first;
    }
    return first;
}

static void forget_survey(navigation *self) {
    while (self->navigators.count > 0) {
        navigator *any = NULL;
        FOR_EACH(navigator, each, &self->navigators) { any = each; }
        navigator_leave(any);
    }
    fh_survey_destroy(self->survey);
    self->survey = NULL;
    self->is_ready = self->has_failed = false;
}

static void fail(navigation *self) {
    log_error(self->base.object, "It cannot survey", fh_world_error(self->space->world));
    self->has_failed = true;
}

/* From where each navigator's character is, with the settings of the first. */
static void begin_survey(navigation *self) {
    gd_object *node = self->base.object;
    fh_survey_def def = fh_default_survey_def();
    fh_pos *starts = allocate((self->navigators.count + 1) * sizeof *starts);
    FOR_EACH(navigator, each, &self->navigators) {
        const character *own = navigator_character(each);
        if (own && def.start_count == 0) {
            fh_character_get_settings(self->space->world, own->agent.character, &def.settings);
            self->watch.mask = own->agent.occupant.mask;
        }
        if (own) {
            starts[def.start_count++] = own->state.position;
        }
    }
    if (def.start_count > 0) {
        transform pose = gd_Node3D_get_global_transform(node);
        box own = box_about(ZERO, scaled(absolute(self->size), 0.5F));
        self->watch.wanted = box_transformed(&own, &pose);
        search_watch(self->space, &self->watch);
        def.starts = starts;
        def.dt = 1.0F / (float)gd_Engine_get_physics_ticks_per_second();
        def.buttons |= (self->sprint ? FH_SURVEY_SPRINT : 0U) | (self->crouch ? FH_SURVEY_CROUCH : 0U) |
                       (self->drop_through ? FH_SURVEY_DROP_THROUGH : 0U);
        def.bounded = true;
        def.lower = to_pos(self->watch.wanted.lower);
        def.upper = to_pos(self->watch.wanted.upper);
        if (fh_survey_create(self->space->world, &def, &self->survey) != FH_OK) {
            fail(self);
        }
    }
    release(starts);
}

static void work(navigation *self) {
    if (!self->survey) {
        begin_survey(self);
    } else if (self->is_ready) {
        if (fh_survey_update(self->survey, self->space->world, self->steps_per_frame, NULL) != FH_OK) {
            fail(self);
        }
    } else {
        fh_survey_info info = {.status = FH_SURVEY_RUNNING};
        for (uint32_t steps = 0; steps < self->steps_per_frame && info.status == FH_SURVEY_RUNNING;
             steps += STEPS_PER_ADVANCE) {
            fh_survey_advance(self->survey, &info);
        }
        self->is_ready = info.status != FH_SURVEY_RUNNING;
        if (self->is_ready && info.status != FH_SURVEY_COMPLETE) {
            log_warning(self->base.object, "The box is too large to survey whole, so some ways may be missed.");
        }
        if (self->is_ready) {
            emit(self->base.object, "surveyed", NULL, 0);
        }
    }
}

static void notify(void *self, int32_t what) {
    navigation *own = self;
    gd_object *node = own->base.object;
    if (what == NOTIFICATION_ENTER_WORLD && !gd_Engine_is_editor_hint()) {
        own->space = space_join(node);
        if (own->space) {
            own->watch = (watch){.wanted = box_about(gd_Node3D_get_global_transform(node).origin, ZERO)};
            space_add_watch(own->space, &own->watch);
            table_set(&navigations, (uintptr_t)own, own);
            gd_Node_set_physics_process_internal(node, true);
        }
    } else if (what == NOTIFICATION_EXIT_WORLD && own->space) {
        forget_survey(own);
        table_remove(&navigations, (uintptr_t)own);
        space_remove_watch(own->space, &own->watch);
        space_leave(own->space);
        own->space = NULL;
    } else if (what == NOTIFICATION_INTERNAL_PHYSICS_PROCESS && own->space && !own->has_failed) {
        work(own);
    }
}

static void is_surveyed(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    *(bool *)result = ((navigation *)self)->is_ready;
}

static void survey_again(void *self, const void *const *arguments, void *result) {
    (void)arguments;
    (void)result;
    forget_survey(self);
}

#define BUTTON(member, text)                                                                                           \
    { .name = #member, .storage = STORE_BOOL, .offset = offsetof(navigation, member), .highest = 1, .help = (text) }

static void list_properties(property_list *list) {
    static const property_def PROPERTIES[] = {
        {.name = "size",
         .storage = STORE_VECTOR,
         .offset = offsetof(navigation, size),
         .unit = FH_UNIT_METRES,
         .highest = FH_MAX_DISPLACEMENT,
         .usual = {100, 50, 100},
         .help = "The box that is surveyed, with this node at its centre. It is read when the survey begins."},
        BUTTON(sprint, "Whether the survey may sprint, to make longer jumps."),
        BUTTON(crouch, "Whether the survey may crouch, to pass under things."),
        BUTTON(drop_through, "Whether the survey may drop through one-way floors."),
        {.name = "steps_per_frame",
         .storage = STORE_UINT32,
         .offset = offsetof(navigation, steps_per_frame),
         .lowest = 1,
         .highest = 1e8,
         .usual = {1000},
         .help = "The work that it does in one physics frame, counted in steps of a character."}};
    add_properties(list, PROPERTIES, COUNT(PROPERTIES));
}

static const method_def METHODS[] = {{"is_surveyed",
                                      is_surveyed,
                                      TYPE(BOOL),
                                      {{0}},
                                      "Returns whether the survey has ended, so that navigators can move."},
                                     {"survey_again",
                                      survey_again,
                                      TYPE(NIL),
                                      {{0}},
                                      "Begins a new survey. Call it after you change the box or the characters' "
                                      "settings. Bodies that change need no new one."},
                                     {0}};

static const method_def SIGNALS[] = {{"surveyed", NULL, TYPE(NIL), {{0}}, "Emitted when the survey has ended."}, {0}};

class_def navigation_class = {
    .name = "FootholdNavigation3D",
    .parent = "Node3D",
    .brief = "Finds where characters can walk, jump and climb within a box.",
    .help = "It needs no baking. When the scene runs, it surveys the box from the place of each [FootholdNavigator]'s "
            "character, with the settings of the first. It then keeps its map up to date as bodies are added, moved "
            "and removed.",
    .size = sizeof(navigation),
    .list_properties = list_properties,
    .methods = METHODS,
    .signals = SIGNALS,
    .notify = notify};
