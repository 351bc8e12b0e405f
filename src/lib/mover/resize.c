/* Crouching and standing up. */
#include "mover/resize.h"

/* How far the feet go down as the capsule grows, or a negative length if there is no room to grow. */
static float room_to_grow(solver *s, const journey *j, float growth) {
    fh_vec3 at = j->path.at;
    bool in_air = j->ground.kind == FOOTING_NONE;
    float legs = in_air && j->options->lift_feet ? growth * fh_cast(s, at, vec_up(-growth)) : 0;
    float lacking = (growth - legs) * (1 - fh_cast(s, at, vec_up(growth - legs)));
    if (lacking <= s->touch) {
        return legs;
    }
    /* In the air, the legs may take the room that the head lacks. */
    return in_air && fh_cast(s, at, vec_up(-legs - lacking)) == 1 ? legs + lacking : -1;
}

void fh_resize(solver *s, journey *j, float height, mover_data *mover) {
    float growth = height - mover->height;
    float sink = j->ground.kind == FOOTING_NONE && j->options->lift_feet ? growth : 0;
    if (growth > 0) {
        sink = room_to_grow(s, j, growth);
        if (sink < 0) {
            return;
        }
    }
    j->path.at.y -= sink;
    mover->height = height;
    mover->rests = false;
    s->axis = height - 2 * s->radius;
    /* The fences are as from the feet, so those that bear on the head move with it. */
    for (uint32_t i = 0; i < s->fence_count; i++) {
        s->fences[i].gap += min_float(s->fences[i].normal.y, 0) * growth;
    }
    forget_batch(s);
    if (j->path.traveller) {
        fh_triggers_follow(s->world, mover, frame_place(&s->frame, j->path.followed_to),
                           frame_place(&s->frame, j->path.at));
        j->path.followed_to = j->path.at;
    }
}
