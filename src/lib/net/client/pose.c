/* What to draw. A replay moves the world at once; the picture stays where it was, and then slides after it. */
#include "net/client/client.h"

#define FADE_TIME 0.1      /* s for 63% of a correction to fade, unless correction_speed holds it back */
#define LEAST_OFFSET 1e-5F /* m. Less is dropped. */

static pose smoothed(pose at, const smoothing *s) {
    return (pose){pos_offset(at.position, s->offset), fh_quat_multiply(s->turn, at.rotation)};
}

static pose collider_between_ticks(const fh_client *client, uint32_t index) {
    const collider_data *collider = collider_at(client->world, index);
    return fh_pose_blend(collider->moved ? &collider->before : &collider->now, &collider->now, blend_of(client));
}

static pose drawn_collider(const void *context, uint32_t index) {
    const fh_client *client = context;
    const platform *p = platform_at(client, index);
    pose between = collider_between_ticks(client, index);
    return p ? smoothed(between, &p->smoothing) : between;
}

trail_span fh_drawn_span(const fh_client *client, const figure *f, const figure *own) {
    const session *s = &client->session;
    return fh_trail_span(&f->trail, fh_seen_time(&f->trail, own ? &own->trail : NULL, present_of(client),
                                                 s->timing.past_lag, s->terms.near_distance));
}

static pose figure_between_ticks(const fh_client *client, const figure *f, trail_span span, float *height) {
    sighting seen = fh_trail_sight(&f->trail, span, client->world, drawn_collider, client);
    *height = seen.height;
    fh_quat rotation = fh_quat_blend(look_at(f, span.from)->rotation, look_at(f, span.to)->rotation, span.share);
    return (pose){seen.feet, fh_quat_multiply(seen.turn, rotation)};
}

static float blend_phase(const look *from, const look *to, float share) {
    /* A phase that fell has wrapped round, or has begun again. */
    if (from->animation != to->animation || to->phase < from->phase) {
        return to->phase;
    }
    return from->phase + (to->phase - from->phase) * share;
}

static fh_drawn_pose pose_of(const fh_client *client, const figure *f, const figure *own) {
    trail_span span = fh_drawn_span(client, f, own);
    const look *from = look_at(f, span.from);
    const look *to = look_at(f, span.to);
    float height = 0;
    pose drawn = smoothed(figure_between_ticks(client, f, span, &height), &f->smoothing);
    return (fh_drawn_pose){.key = f->key,
                           .character = character_of(f),
                           .mover = f->mover,
                           .own = f == own,
                           .snapped = f->cut || print_at(&f->trail, span.to)->teleports != f->shown_teleports,
                           .position = drawn.position,
                           .rotation = drawn.rotation,
                           .height = height,
                           .step_offset = from->step_offset + (to->step_offset - from->step_offset) * span.share,
                           .animation = to->animation,
                           .animation_phase = blend_phase(from, to, span.share)};
}

fh_result fh_client_get_poses(const fh_client *client, fh_drawn_pose *poses, uint32_t capacity, uint32_t *count) {
    if (!client || !poses || !count) {
        return FH_ERROR_NULL;
    }
    const figure *own = fh_own_figure(client);
    *count = 0;
    for (uint32_t i = 0; i < client->figure_count && *count < capacity; i++) {
        if (is_shown(client, &client->figures[i])) {
            poses[(*count)++] = pose_of(client, &client->figures[i], own);
        }
    }
    return FH_OK;
}

fh_result fh_client_get_pose(const fh_client *client, fh_character_id character, fh_drawn_pose *drawn) {
    fh_result result = client ? find_character(client->world, character, drawn) : FH_ERROR_NULL;
    if (result != FH_OK) {
        return result;
    }
    const figure *f = fh_find_figure(client, capsule_key(client->world, character.index));
    if (!f || !is_shown(client, f)) {
        return FH_ERROR_NOT_FOUND;
    }
    *drawn = pose_of(client, f, fh_own_figure(client));
    return FH_OK;
}

fh_result fh_client_get_collider_pose(const fh_client *client, fh_collider_id collider, fh_pose *drawn) {
    const fh_world *world = client ? client->world : NULL;
    fh_result result = FIND_SLOT(world, collider_slots, collider, drawn);
    if (result == FH_OK) {
        pose seen = drawn_collider(client, collider.index);
        *drawn = (fh_pose){seen.position, seen.rotation};
    }
    return result;
}

/* ---- Corrections ---- */

void fh_begin_frame(fh_client *client) {
    timing *t = &client->session.timing;
    t->shown_present = present_of(client);
    t->shown_past_lag = t->past_lag;
    look_for_events_again(client);
    const figure *own = fh_own_figure(client);
    for (uint32_t i = 0; i < client->figure_count; i++) {
        figure *f = &client->figures[i];
        f->cut = false;
        if (is_shown(client, f)) {
            f->shown_teleports = print_at(&f->trail, fh_drawn_span(client, f, own).to)->teleports;
        }
    }
}

/* Returns whether it snapped. */
static bool absorb(const fh_client *client, smoothing *s, pose corrected, bool smooths) {
    if (!same_pose(&corrected, &s->uncorrected)) {
        s->offset = vec_add(s->offset, pos_between(corrected.position, s->uncorrected.position));
        s->turn = fh_quat_normalised(fh_quat_multiply(s->turn, fh_turn_between(&corrected, &s->uncorrected)));
    }
    bool snaps = !smooths || !(vec_length(s->offset) <= client->def.snap_distance);
    if (snaps) {
        *s = (smoothing){.turn = fh_quat_identity()};
    }
    return snaps;
}

/* Colliders come first, since those who stand on them are drawn from them. */
static void visit_picture(fh_client *client, bool is_corrected, bool smooths) {
    const slot_table *slots = &space_of(client->world)->collider_slots;
    for (uint32_t rank = slots->pinned; rank < slots->live; rank++) {
        platform *p = platform_at(client, slots->live_indices[rank]);
        pose now = collider_between_ticks(client, slots->live_indices[rank]);
        if (p && is_corrected) {
            absorb(client, &p->smoothing, now, smooths);
        } else if (p) {
            p->smoothing.uncorrected = now;
        }
    }
    const figure *own = fh_own_figure(client);
    for (uint32_t i = 0; i < client->figure_count; i++) {
        figure *f = &client->figures[i];
        if (f->cut || !is_shown(client, f)) {
            continue;
        }
        trail_span span = fh_drawn_span(client, f, own);
        float height = 0;
        pose now = figure_between_ticks(client, f, span, &height);
        if (is_corrected) {
            bool teleported = print_at(&f->trail, span.to)->teleports != f->shown_teleports;
            f->cut = absorb(client, &f->smoothing, now, smooths && !teleported);
        } else {
            f->smoothing.uncorrected = now;
        }
    }
}

void fh_begin_correction(fh_client *client) { visit_picture(client, false, false); }
void fh_end_correction(fh_client *client, bool smooths) { visit_picture(client, true, smooths); }

static void fade(smoothing *s, float share, float most) {
    s->offset = vec_sub(s->offset, vec_shorten(vec_scale(s->offset, share), most));
    s->offset = vec_length(s->offset) < LEAST_OFFSET ? vec_zero() : s->offset;
    s->turn = fh_quat_blend(s->turn, fh_quat_identity(), share);
}

void fh_fade_corrections(fh_client *client, double frame_time) {
    float share = (float)(1 - fh_exp(-frame_time / FADE_TIME));
    const slot_table *slots = &space_of(client->world)->collider_slots;
    for (uint32_t rank = slots->pinned; rank < slots->live; rank++) {
        platform *p = platform_at(client, slots->live_indices[rank]);
        if (p) {
            fade(&p->smoothing, share, (float)FH_MAX_EXTENT);
        }
    }
    for (uint32_t i = 0; i < client->figure_count; i++) {
        figure *f = &client->figures[i];
        bool is_own = f->key == client->session.own_key;
        fade(&f->smoothing, share, is_own ? client->def.correction_speed * (float)frame_time : (float)FH_MAX_EXTENT);
    }
}
