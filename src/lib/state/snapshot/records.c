/* The order of the fields here is version 1 of the format. So are the default settings, which are the baselines. */
#include "state/snapshot/records.h"

/* For what the checks on settings will bound afterwards. */
#define ANY FLT_MAX
#define LONGEST_UNIT 1.001F
#define SHORTEST_UNIT 0.999F
/* Above what any step can reach, and low enough that no step overflows from it. */
#define FASTEST 1e17F
#define FASTEST_OWN (100 * FH_MAX_SPEED)
#define FARTHEST_OFFSET (10 * (float)FH_MAX_COORDINATE)

#define SETTING(field) fh_code_float(c, &own->field, usual->field, ANY)

static void code_unit(codec *c, fh_vec3 *unit, fh_vec3 baseline) {
    fh_code_vec(c, unit, baseline, LONGEST_UNIT);
    codec_require(c, vec_length(*unit) >= SHORTEST_UNIT && vec_length(*unit) <= LONGEST_UNIT, "a direction is not one");
}

static void code_mover_settings(codec *c, fh_mover_settings *own, const fh_mover_settings *usual) {
    SETTING(radius);
    SETTING(height);
    SETTING(crouch_scale);
    fh_code_vec(c, &own->up, usual->up, ANY);
    SETTING(max_slope);
    SETTING(step_height);
    SETTING(snap_distance);
    own->layers = fh_code_count(c, own->layers, usual->layers, UINT32_MAX);
    own->mask = fh_code_count(c, own->mask, usual->mask, UINT32_MAX);
    fh_code_bool(c, &own->flat_footed);
    fh_code_bool(c, &own->collide_movers);
    fh_code_bool(c, &own->soft_contact);
    fh_code_bool(c, &own->puppet);
}

/* One that has been destroyed comes back as an id of zeros. */
static void code_collider_id(codec *c, const fh_world *world, fh_collider_id *id) {
    const slot_table *slots = &space_of(world)->collider_slots;
    bool exists = slot_matches(slots, id->index, id->generation);
    uint64_t key = exists ? slots->slots[id->index].key : 0;
    fh_code_bool(c, &exists);
    fh_code_key(c, &key);
    uint32_t index = exists ? fh_slots_find(slots, key) : NO_SLOT;
    codec_require(c, exists == (index != NO_SLOT), "it names a collider that this world lacks");
    *id = index != NO_SLOT ? collider_id_at(world, index) : (fh_collider_id){0, 0};
}

static void code_ground(codec *c, const fh_world *world, mover_data *mover) {
    footing *ground = &mover->ground;
    ground->kind = (footing_kind)fh_code_count(c, ground->kind, FOOTING_FLOOR, FOOTING_PERCH);
    if (ground->kind == FOOTING_NONE) {
        return;
    }
    fh_collider_id id = {ground->collider, mover->ground_generation};
    code_collider_id(c, world, &id);
    ground->collider = id.index;
    mover->ground_generation = id.generation;
    ground->triangle = fh_code_count(c, ground->triangle, 0, FH_MAX_TRIANGLES);
    code_unit(c, &ground->normal, vec_up(1));
    code_unit(c, &ground->face, ground->normal);
    fh_code_vec(c, &ground->point, vec_zero(), FARTHEST_OFFSET);
    fh_code_vec(c, &ground->base, ground->point, FARTHEST_OFFSET);
}

/* Only those that it is inside of matter to the next tick. */
static void code_triggers(codec *c, const fh_world *world, trigger_log *log) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        fh_collider_id id = log->visits[i].trigger;
        if (log->visits[i].inside && slot_matches(&space_of(world)->collider_slots, id.index, id.generation)) {
            log->visits[count++] = log->visits[i];
        }
    }
    log->count = fh_code_count(c, count, 0, FH_MAX_TRIGGERS_MET);
    for (uint32_t i = 0; i < log->count; i++) {
        fh_collider_id id = log->visits[i].trigger;
        code_collider_id(c, world, &id);
        uint64_t key = id.generation ? collider_key(world, id.index) : 0;
        codec_require(c, id.generation && (i == 0 || log->visits[i - 1].key < key), "its triggers are out of order");
        log->visits[i] = (trigger_visit){.key = key, .trigger = id, .inside = true};
    }
}

static void code_mover_state(codec *c, const fh_world *world, mover_data *mover) {
    fh_code_pos(c, &mover->position, (fh_pos){0, 0, 0});
    fh_code_float(c, &mover->height, mover->settings.height, FH_MAX_HEIGHT);
    codec_require(c, mover->height >= 2 * mover->settings.radius && mover->height <= mover->settings.height,
                  "its height does not fit its settings");
    fh_code_bool(c, &mover->placed);
    fh_code_bool(c, &mover->hindered);
    code_ground(c, world, mover);
    fh_code_vec(c, &mover->carried_velocity, vec_zero(), FASTEST);
    fh_code_float(c, &mover->unreported_turn, 0, ANY);
    mover->crush_count = fh_code_count(c, mover->crush_count, 0, MAX_CRUSHERS);
    for (uint32_t i = 0; i < mover->crush_count; i++) {
        crush *face = &mover->crushes[i];
        code_collider_id(c, world, &face->collider);
        face->triangle = fh_code_count(c, face->triangle, 0, FH_MAX_TRIANGLES);
        fh_code_vec(c, &face->point, vec_zero(), FARTHEST_OFFSET);
        code_unit(c, &face->normal, vec_zero());
    }
    code_triggers(c, world, &mover->triggers);
}

static void code_character_settings(codec *c, fh_character_settings *own, const fh_character_settings *usual) {
    SETTING(walk.speed);
    SETTING(walk.response_time);
    SETTING(walk.slope_drag);
    SETTING(walk.stop_speed);
    SETTING(walk.max_speed);
    SETTING(walk.turn_speed);
    SETTING(walk.sprint_speed_scale);
    SETTING(walk.crouch_speed_scale);
    SETTING(walk.knockback_time);
    fh_code_bool(c, &own->walk.ledge_guard);
    SETTING(air.gravity);
    SETTING(air.max_fall_speed);
    SETTING(air.response_time);
    fh_code_bool(c, &own->air.wall_stop);
    SETTING(jump.speed);
    SETTING(jump.coyote_time);
    SETTING(jump.buffer_time);
    SETTING(jump.cut);
    own->jump.air_jumps = fh_code_count(c, own->jump.air_jumps, 0, UINT32_MAX);
    SETTING(climb.speed);
    SETTING(swim.speed);
    SETTING(swim.response_time);
    SETTING(swim.float_speed);
    SETTING(fly.speed);
    SETTING(fly.response_time);
    fh_code_bool(c, &own->respawn.enabled);
    fh_code_double(c, &own->respawn.kill_height, usual->respawn.kill_height, DBL_MAX);
    SETTING(animation.idle_time);
    SETTING(animation.run_time);
    SETTING(animation.jump_time);
    SETTING(animation.fall_time);
    SETTING(animation.crouch_time);
    SETTING(animation.sneak_time);
    SETTING(animation.climb_time);
    SETTING(animation.swim_time);
    SETTING(animation.fly_time);
    SETTING(animation.run_threshold);
    fh_code_bool(c, &own->animation.run_follows_speed);
}

static void code_input(codec *c, fh_character_input *input) {
    fh_code_vec(c, &input->move, vec_zero(), ANY);
    fh_code_vec(c, &input->facing, vec_zero(), ANY);
    fh_code_bool(c, &input->jump);
    fh_code_bool(c, &input->crouch);
    fh_code_bool(c, &input->sprint);
    fh_code_bool(c, &input->drop_through);
    fh_code_bool(c, &input->fly);
    input->root_motion = (fh_root_motion)fh_code_count(c, input->root_motion, 0, FH_ROOT_MOTION_FULL);
    fh_code_vec(c, &input->root_displacement, vec_zero(), ANY);
}

static void code_character_state(codec *c, character_data *own) {
    own->locomotion = (fh_locomotion)fh_code_count(c, own->locomotion, 0, FH_LOCOMOTION_FLYING);
    fh_code_vec(c, &own->velocity, vec_zero(), FASTEST_OWN);
    fh_code_vec(c, &own->knockback, vec_zero(), FASTEST_OWN);
    fh_code_vec(c, &own->world_velocity, vec_zero(), FASTEST);
    code_unit(c, &own->facing, vec(0, 0, 1));
    fh_code_float(c, &own->since_ground, 0, LONG_AGO);
    fh_code_float(c, &own->since_press, LONG_AGO, LONG_AGO);
    own->air_jumps_used = fh_code_count(c, own->air_jumps_used, 0, UINT32_MAX);
    bool *flags[] = {&own->jump_was_held, &own->may_cut_jump,   &own->met_floor,   &own->left_ladder,
                     &own->was_at_wall,   &own->was_at_ceiling, &own->was_crushed, &own->launched};
    for (size_t i = 0; i < sizeof flags / sizeof flags[0]; i++) {
        fh_code_bool(c, flags[i]);
    }
    own->animation = (fh_animation)fh_code_count(c, own->animation, 0, FH_ANIMATION_FLY);
    fh_code_float(c, &own->animation_phase, 0, 1);
    codec_require(c, own->animation_phase >= 0, "its animation's phase is negative");
    fh_code_pos(c, &own->respawn_point, (fh_pos){0, 0, 0});
}

void fh_code_mover(codec *c, const fh_world *world, mover_record *record) {
    fh_character_settings defaults = fh_default_character_def().settings;
    fh_code_key(c, &record->key);
    code_mover_settings(c, &record->mover.settings, &defaults.mover);
    code_mover_state(c, world, &record->mover);
    fh_code_bool(c, &record->has_character);
    if (record->has_character) {
        code_character_settings(c, &record->character.settings, &defaults);
        code_input(c, &record->character.input);
        code_character_state(c, &record->character);
    }
}

void fh_code_mover_in_tick(codec *c, mover_record *record) {
    capsule_data *capsule = &record->capsule;
    fh_code_pos(c, &capsule->feet, record->mover.position);
    code_unit(c, &capsule->up, vec_up(1));
    fh_code_float(c, &capsule->height, record->mover.height, FH_MAX_HEIGHT);
    codec_require(c, capsule->height >= 2 * record->mover.settings.radius, "its height does not fit its settings");
    fh_code_vec(c, &record->mover.shift, vec_zero(), FARTHEST_OFFSET);
}

static void code_pose(codec *c, pose *own, const pose *usual) {
    fh_code_pos(c, &own->position, usual->position);
    SETTING(rotation.x);
    SETTING(rotation.y);
    SETTING(rotation.z);
    SETTING(rotation.w);
}

void fh_code_collider(codec *c, collider_record *record) {
    collider_data *collider = &record->collider;
    fh_collider_settings *own = &collider->settings;
    fh_code_key(c, &record->key);
    fh_code_bool(c, &own->enabled);
    fh_code_bool(c, &own->trigger);
    own->layers = fh_code_count(c, own->layers, 1, UINT32_MAX);
    own->mask = fh_code_count(c, own->mask, FH_ALL_LAYERS, UINT32_MAX);
    fh_code_vec(c, &own->scale, vec_all(1), ANY);
    fh_code_float(c, &own->surface.grip, 1, ANY);
    fh_code_vec(c, &own->surface.conveyor, vec_zero(), ANY);
    fh_code_vec(c, &own->surface.launch, vec_zero(), ANY);
    fh_code_bool(c, &own->surface.one_way);
    fh_code_bool(c, &own->surface.standable);
    own->surface.material = (uint16_t)fh_code_count(c, own->surface.material, 0, UINT16_MAX);
    own->volume = (fh_volume)fh_code_count(c, own->volume, 0, FH_VOLUME_WATER);
    code_pose(c, &collider->now, &(pose){{0, 0, 0}, fh_quat_identity()});
    fh_code_bool(c, &collider->moved);
    fh_code_bool(c, &collider->has_target);
    if (collider->moved) {
        code_pose(c, &collider->before, &collider->now);
    }
    if (collider->has_target) {
        code_pose(c, &collider->target, &collider->now);
    }
}

void fh_code_world(codec *c, world_record *record) {
    fh_code_whole(c, &record->fingerprint, 0);
    fh_code_whole(c, &record->automatic_collider_keys, 0);
    fh_code_whole(c, &record->automatic_mover_keys, 0);
    fh_code_float(c, &record->dt, 0, FH_MAX_TIME_STEP);
    codec_require(c, record->dt >= FH_MIN_TIME_STEP, "its time step is out of range");
}
