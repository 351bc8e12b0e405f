/* A move on the ground: short strides, each of which glides, or else walks and then steps up or snaps down. */
#include "mover/walk/walk.h"

/* Bounds the work. Past it, strides are longer and none glides. */
#define MAX_STRIDES 512
/* A contact normal this close to its face's is on the face, and not rolling over an edge. */
#define ON_FACE_COSINE 0.9999F

/* A guarded stride slides along so many edges in a corner, and then stays where it is. */
#define MOST_EDGES_GUARDED 2
/* Ground whose slope along the way falls by more than this is a crest. */
#define LEAST_CREST 1e-3F

/* A stride that has been tried. */
typedef struct stride {
    fh_vec3 freed; /* Where it began, once it was out of what it overlapped. */
    bool hindered;
    const landing *end; /* One of the two below. */
    landing walked, stepped;
} stride;

static void try_walking(solver *s, const journey *j, const stance *from, fh_vec3 wish, stride *tried) {
    gather_for_walk(s, from->at, vec_zero(), wish);
    fh_find_planes(s, from->at, vec_length(wish) * SLOPE_ALLOWANCE);
    stance begun = {fh_depenetrate(s, from->at, j->recovery_left), from->ground};
    tried->freed = begun.at;
    attempt *walked = &tried->walked.path;
    attempt_from(walked, begun.at);
    fh_advance(s, walked, wish, fh_steer_on_ground, &from->ground);
    /* Before the step is tried, while the batch still holds what is here. */
    stance end = {walked->at, fh_footing_at(s, walked->at)};
    bool pinched = walked->blocked && fh_is_pinched(s, begun.at, walked->at, wish);
    if (walked->obstacle_count > 0 && fh_step_up(s, &(blocked_walk){&begun, wish, walked, pinched}, &tried->stepped)) {
        tried->end = &tried->stepped;
        tried->hindered = tried->stepped.path.blocked;
        return;
    }
    /* A pinch that is a hair narrower than the skins stops a walk dead, but a glide gets through it. */
    tried->hindered = walked->blocked && !(pinched && vec_equal(from->at, walked->at));
    bool stays_down = fh_snap_down(s, &begun.ground, wish, j->options->ledge_guard, &end);
    walked->at = stays_down ? end.at : walked->at;
    tried->walked.ground = stays_down ? end.ground : no_footing();
    tried->end = &tried->walked;
}

static void try_stride(solver *s, const journey *j, const stance *from, fh_vec3 wish, bool is_short, stride *tried) {
    glide to;
    if (j->hindered || !is_short || !fh_glide(s, &from->at, &from->ground, &wish, &to)) {
        try_walking(s, j, from, wish, tried);
        return;
    }
    tried->walked.ground = glide_footing(&to);
    tried->freed = from->at;
    tried->hindered = false;
    attempt_from(&tried->walked.path, to.at);
    tried->end = &tried->walked;
}

static void try_guarded_stride(solver *s, const journey *j, const stance *from, fh_vec3 wish, bool is_short,
                               stride *tried) {
    try_stride(s, j, from, wish, is_short, tried);
    for (int edges = 0; j->options->ledge_guard && !vec_is_zero(wish) &&
                        fh_guard_ledge(s, from, &(stance){tried->end->path.at, tried->end->ground}, &wish);
         edges++) {
        wish = edges < MOST_EDGES_GUARDED ? wish : vec_zero();
        try_stride(s, j, from, wish, is_short, tried);
    }
}

static bool is_on_face(const footing *ground) { return vec_dot(ground->normal, ground->face) >= ON_FACE_COSINE; }

static void measure_step(const solver *s, const stance *from, journey *j) {
    bool stepped = fabsf(fh_step_between(s, &from->ground, &j->ground)) > LEAST_STEP_SKINS * s->skin;
    if (stepped || !is_on_face(&from->ground) || !is_on_face(&j->ground) || !is_tread(s, &j->ground)) {
        j->stepped_height += over_face(s, &from->ground, vec_sub(j->path.at, from->at));
        j->stepped = j->stepped || stepped;
    }
}

static float rise_along(fh_vec3 normal, fh_vec3 level) {
    return -vec_dot(normal, level) / max_float(normal.y, LEAST_BEARING);
}

/* Whether the ground fell away from the plane of the face that the stride began on. */
static bool passes_crest(const solver *s, const stance *from, fh_vec3 wish, const stride *tried) {
    if (from->ground.kind != FOOTING_FLOOR || !is_on_face(&from->ground) || tried->end != &tried->walked) {
        return false;
    }
    fh_vec3 went = vec_sub(tried->end->path.at, from->at);
    float bend = rise_along(from->ground.normal, wish) - rise_along(tried->end->ground.normal, wish);
    return tried->end->ground.kind == FOOTING_NONE || over_face(s, &from->ground, went) < -s->skin ||
           (bend > LEAST_CREST * vec_length(wish) && over_face(s, &from->ground, went) < s->touch);
}

/* A glide that no guard or crest can turn down is committed at once. */
static bool glide_on(solver *s, journey *j, const fh_vec3 *wish) {
    glide to;
    if (!fh_glide(s, &j->path.at, &j->ground, wish, &to)) {
        j->hindered = true;
        return false;
    }
    if (is_same_face(&j->ground, to.floor) && is_on_face(&j->ground)) {
        go_to(s, &j->path, vec_unpacked(to.at));
        j->ground = glide_footing(&to);
        return true;
    }
    stance from = {j->path.at, j->ground};
    go_to(s, &j->path, to.at);
    j->ground = glide_footing(&to);
    measure_step(s, &from, j);
    return true;
}

/* One of `left` strides. If it leaves the ground, it goes the rest of the way too, and sets `last` to the ground that
 * it had. */
static bool stride_on(solver *s, journey *j, fh_vec3 wish, int left, bool is_short, footing *last) {
    stance from = {j->path.at, j->ground};
    stride tried;
    try_guarded_stride(s, j, &from, wish, is_short, &tried);
    if (j->options->no_snap && passes_crest(s, &from, wish, &tried)) {
        fh_vec3 rest = vec_scale(wish, (float)left);
        *last = j->ground = no_footing();
        cast_and_slide(s, &j->path, vec_add(rest, vec_up(rise_along(from.ground.normal, rest))));
        return false;
    }
    commit(s, &j->path, &tried.end->path);
    spend_recovery(j, from.at, tried.freed);
    j->ground = tried.end->ground;
    j->hindered = tried.hindered;
    if (j->ground.kind == FOOTING_NONE) {
        fh_advance(s, &j->path, vec_scale(wish, (float)(left - 1)), fh_steer_level, NULL);
        *last = from.ground;
        return false;
    }
    measure_step(s, &from, j);
    return true;
}

/* False, with `last` set, if it left the ground. */
static bool take_strides(solver *s, journey *j, fh_vec3 wish, footing *last) {
    float needed = strides_needed(s, wish);
    bool is_short = needed < MAX_STRIDES;
    int count = is_short ? (int)needed + 1 : MAX_STRIDES;
    fh_vec3 part = count > 1 ? vec_scale(wish, 1 / (float)count) : wish;
    bool is_plain = is_short && !j->options->ledge_guard && !j->options->no_snap;
    for (int left = count; left > 0; left--) {
        if (s->has_one_way) {
            forget_batch(s);
        }
        fh_vec3 from = s->one_way_from = vec_unpacked(j->path.at);
        bool glided = is_plain && !j->hindered && glide_on(s, j, &part);
        if (!glided && !stride_on(s, j, part, left, is_short, last)) {
            return false;
        }
        if (s->has_pad) {
            fh_note_pad(s, j);
        }
        if (left > 1 && vec_equal(from, j->path.at)) {
            break;
        }
    }
    return true;
}

void fh_walk_on_ground(solver *s, journey *j, const fh_vec3 *wish) {
    if (j->ground.kind == FOOTING_WEDGE) {
        fh_scramble(s, j, *wish);
        return;
    }
    bool flat_footed = s->mover->settings.flat_footed;
    float sink = flat_footed ? fh_sink_onto_edge(s, j->path.at, &j->ground) : 0;
    if (flat_footed) {
        j->path.at.y -= sink;
    }
    footing last;
    bool stayed_down = take_strides(s, j, vec_unpacked(*wish), &last);
    if (flat_footed) {
        float lift = fh_lift_to_level(s, j->path.at, stayed_down ? &j->ground : &last);
        go_to(s, &j->path, vec_add(j->path.at, vec_up(lift)));
        j->stepped_height += lift - sink;
    }
}
