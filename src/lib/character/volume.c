/* Finds the ladder or the water that a character is in. Pieces that touch are one volume. */
#include "character/modes.h"

/* Pieces that are this near each other touch. */
#define SEAM_PER_RADIUS 0.05F
/* Ladders that face within 45 degrees of each other can be pieces of one. */
#define SAME_FACING_COSINE 0.7F
/* Shares are compared in so many grades, so that rounding does not choose between pieces that are as good. */
#define GRADES 8.0F
/* Bounds the work of following pieces upward. */
#define MOST_PIECES 256

typedef struct piece {
    uint32_t index;
    float bottom, top; /* Along the capsule's axis, from the feet. */
    fh_vec3 toward;
} piece;

typedef struct piece_walk {
    const stepper *stepper;
    const volume_search *search;
    float low, high;
    bounds box;
    aabb_walk walk;
} piece_walk;

static float seam_of(const stepper *s) { return SEAM_PER_RADIUS * s->mover->settings.radius; }

/* Over the pieces that the axis meets between two heights. They come in no order that a result may depend on. */
static void begin_pieces(piece_walk *walk, const stepper *s, const volume_search *search, float low, float high) {
    walk->stepper = s;
    walk->search = search;
    walk->low = low;
    walk->high = high;
    walk->box = bounds_around(pos_offset(search->feet, vec_scale(s->up, (low + high) / 2)),
                              vec_along(vec_all(search->radius + seam_of(s)), vec_abs(s->up), (high - low) / 2));
    aabb_walk_begin(&walk->walk, &space_of(s->world)->trigger_tree, &walk->box);
}

static bool next_piece(piece_walk *walk, piece *found) {
    const stepper *s = walk->stepper;
    const volume_search *search = walk->search;
    const fh_mover_settings *own = &s->mover->settings;
    while (aabb_walk_next(&walk->walk, &found->index)) {
        const collider_data *trigger = collider_at(s->world, found->index);
        if (trigger->settings.volume == search->kind && bounds_overlap(&trigger->box, &walk->box) &&
            layers_meet(own->layers, own->mask, trigger->settings.layers, trigger->settings.mask) &&
            fh_collider_span(trigger, search->feet, s->up, search->radius + seam_of(s) / 2, &found->bottom,
                             &found->top) &&
            found->top >= walk->low && found->bottom <= walk->high) {
            bool is_ladder = search->kind == FH_VOLUME_LADDER;
            found->toward = is_ladder ? vec_unit(vec_reject(collider_turn(trigger, vec(0, 0, -1)), s->up)) : vec_zero();
            return true;
        }
    }
    return false;
}

static float grade(float share) { return floorf(share * GRADES + 0.5F); }

/* First the ladder that it heads for, then the piece that most of the body is in, and then the strongest current. */
static bool is_better(const stepper *s, const volume_search *search, const piece *a, const piece *b) {
    const piece *pieces[2] = {a, b};
    float ranks[2][3];
    for (int i = 0; i < 2; i++) {
        const piece *p = pieces[i];
        ranks[i][0] = grade(vec_dot(p->toward, search->heading));
        ranks[i][1] = grade((min_float(p->top, s->mover->height) - max_float(p->bottom, 0)) / s->mover->height);
        ranks[i][2] = vec_length_squared(collider_at(s->world, p->index)->settings.surface.conveyor);
    }
    for (int k = 0; k < 3; k++) {
        if (ranks[0][k] != ranks[1][k]) {
            return ranks[0][k] > ranks[1][k];
        }
    }
    return collider_key(s->world, a->index) < collider_key(s->world, b->index);
}

/* The top of the highest piece that joins on at `top`. A climber also bridges any gap that is within its own height. */
static float next_top(const stepper *s, const volume_search *search, fh_vec3 toward, float top) {
    bool is_ladder = search->kind == FH_VOLUME_LADDER;
    piece_walk walk;
    begin_pieces(&walk, s, search, top, max_float(top + seam_of(s), is_ladder ? s->mover->height : top));
    for (piece above; next_piece(&walk, &above);) {
        if (!is_ladder || vec_dot(above.toward, toward) > SAME_FACING_COSINE) {
            top = max_float(top, above.top);
        }
    }
    return top;
}

bool fh_find_volume(const stepper *s, const volume_search *search, volume *found) {
    piece_walk walk;
    begin_pieces(&walk, s, search, -search->depth, s->mover->height);
    piece best;
    if (!next_piece(&walk, &best)) {
        return false;
    }
    for (piece other; next_piece(&walk, &other);) {
        best = is_better(s, search, &other, &best) ? other : best;
    }
    /* Nothing that is decided in this step depends on a top that is higher than this. */
    const fh_character_settings *settings = &s->character->settings;
    float fastest = fabsf(s->rise) + settings->climb.speed + settings->swim.float_speed +
                    settings->swim.speed * sprint_scale(s->character);
    float far_enough = s->mover->settings.height + s->mover->settings.step_height + fastest * s->dt;
    *found = (volume){collider_id_at(s->world, best.index), best.toward, best.top};
    for (int i = 0; i < MOST_PIECES && found->top < far_enough; i++) {
        float top = next_top(s, search, best.toward, found->top);
        if (top == found->top) {
            break;
        }
        found->top = top;
    }
    return true;
}

bool fh_touches_volume(const stepper *s, fh_volume kind) {
    const trigger_log *log = &s->mover->triggers;
    for (uint32_t i = 0; i < log->count; i++) {
        const collider_data *trigger = trigger_around(s->world, log, i);
        if (trigger && trigger->settings.volume == kind) {
            return true;
        }
    }
    /* A full log may have had no room for it. */
    return log->count == FH_MAX_TRIGGERS_MET;
}
