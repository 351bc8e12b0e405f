/* Hard capsules that all press toward a doorway form an arch, which holds for ever. So a mover that others have held
 * up backs off from those who are held up ahead of it. Nobody is pushed, and one who walks freely is never steered. */
#include "mover/push/push.h"

/* Below this many radii a second, a mover that was blocked is getting nowhere. */
#define STALLED_RADII 1.5F
/* Seconds for `held_up` to go from 0 to 1, and back. */
#define HOLD_UP_TIME 0.15F
#define RELIEF_TIME 0.4F
/* It backs off by 63% of what it owes in this many seconds, but in one move by at most this share. */
#define BACKING_TIME 0.1F
#define MOST_BACKED 0.2F
/* Its own wish is gone once it owes this share of the gap. */
#define STOPPING_SHARE 0.5F
/* One that owes room and cannot give any for the first of these times, in seconds, goes first for the second. */
#define PATIENCE_TIME 0.5F
#define INSISTING_TIME 1.0F
/* It cannot give any if it backs off by less than this share of the most that it might. */
#define CORNERED_SHARE 0.05F
/* Those whose headings are over 120 degrees apart are meeting, and not queueing. */
#define SAME_WAY_COSINE (-0.5F)
/* Of two who meet, the one that heads more this way goes first, so that a whole stream agrees. It is along no axis. */
#define RIGHT_OF_WAY vec(0.81F, 0.23F, 0.54F)
/* Two who are nearly abreast share the room between them, so that they do not swap places in every tick. */
#define ABREAST 0.1F

/* From 0, if this mover goes first, to 1 if the other does. */
static float precedence(const solver *s, uint32_t other_index, fh_vec3 normal) {
    const mover_data *other = mover_at(s->world, other_index);
    if (other->settings.weight != s->mover->settings.weight) {
        return other->settings.weight > s->mover->settings.weight ? 1 : 0;
    }
    if (!other->settings.gives_way || other->tick.insists != s->mover->tick.insists) {
        return !other->settings.gives_way || other->tick.insists ? 1 : 0;
    }
    fh_vec3 own_heading = vec_unit(s->mover->tick.asks);
    fh_vec3 other_heading = vec_unit(other->tick.asks);
    /* Of two who head for one place, the nearer one heads less toward the other. So there is always a first. */
    float lead = vec_dot(own_heading, other_heading) < SAME_WAY_COSINE
                     ? vec_dot(vec_sub(own_heading, other_heading), RIGHT_OF_WAY)
                     : vec_dot(vec_add(own_heading, other_heading), normal);
    float by_key = capsule_key(s->world, s->index) < capsule_key(s->world, other_index) ? -0.25F : 0.25F;
    return clamp_float(0.5F + by_key - lead / ABREAST, 0, 1);
}

float fh_room_owed(const solver *s, uint32_t other_index, fh_vec3 normal, float room) {
    float urgency = min_float(vec_length(s->mover->tick.asks), vec_length(mover_at(s->world, other_index)->tick.asks));
    float lacking = JAM_GAP_PER_RADIUS * s->radius * urgency - max_float(room, 0);
    return lacking > 0 ? lacking * precedence(s, other_index, normal) : 0;
}

float fh_longest_back_off(const solver *s, float dt) {
    return JAM_GAP_PER_RADIUS * s->radius * min_float(dt / BACKING_TIME, MOST_BACKED);
}

fh_vec3 fh_back_off(const solver *s, fh_vec3 wish, fh_vec3 owed, float all_owed, float dt) {
    float gap = JAM_GAP_PER_RADIUS * s->radius;
    float kept = max_float(1 - all_owed / (gap * STOPPING_SHARE), 0);
    fh_vec3 back = vec_scale(vec_shorten(owed, gap), fh_longest_back_off(s, dt) / gap);
    return vec_add(vec(wish.x * kept, wish.y, wish.z * kept), back);
}

void fh_note_hold_up(const solver *s, const journey *j, float owed, float dt, mover_data *mover) {
    float headway = vec_dot(mover->displacement, vec_unit(mover->pace));
    bool is_stalled = j->path.blocked && headway < STALLED_RADII * s->radius * dt;
    bool by_others = j->path.jammed || mover->jam.held_up > 0;
    float change = is_stalled && by_others ? dt / HOLD_UP_TIME : -dt / RELIEF_TIME;
    mover->jam.held_up = vec_is_zero(mover->pace) ? 0 : clamp_float(mover->jam.held_up + change, 0, 1);

    bool is_cornered = owed > STOPPING_SHARE * JAM_GAP_PER_RADIUS * s->radius &&
                       vec_length(mover->displacement) < CORNERED_SHARE * fh_longest_back_off(s, dt);
    float cornered = mover->jam.cornered < 0 ? min_float(mover->jam.cornered + dt, 0)
                     : is_cornered           ? mover->jam.cornered + dt
                                             : 0;
    mover->jam.cornered = mover->jam.held_up == 0 ? 0 : cornered < PATIENCE_TIME ? cornered : -INSISTING_TIME;
}

void fh_show_hold_up(mover_data *mover) {
    mover->tick.asks = vec_scale(vec_unit(mover->pace), mover->jam.held_up);
    mover->tick.insists = mover->jam.cornered < 0;
}
