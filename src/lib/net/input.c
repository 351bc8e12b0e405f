#include "net/input.h"

#include "character/character.h"

#define QUARTER_TURN (TURN_PARTS / 4)
#define HALF_TURN (TURN_PARTS / 2)
#define AXIS_PARTS 4096
#define LARGEST_AXIS (8 * AXIS_PARTS)

enum {
    STEERED = 1,
    JUMP = 2,
    CROUCH = 4,
    SPRINT = 8,
    DROP_THROUGH = 16,
    SWITCH_COUNT = 5
};

static int32_t round_to_parts(double value, int32_t parts, int32_t largest) {
    return (int32_t)floor(clamp_double(value * parts, -largest, largest) + 0.5);
}

static int16_t within_a_turn(uint32_t angle) { return (int16_t)(angle % TURN_PARTS); }

static int32_t round_angle(double y, double x) { return round_to_parts(fh_atan2(y, x) / FH_PI, HALF_TURN, HALF_TURN); }

static wire_vector round_vector(fh_vec3 value, int32_t parts) {
    fh_pos v = pos_of(value);
    int32_t length = round_to_parts(pos_length(v), parts, parts);
    if (length == 0) {
        return (wire_vector){0};
    }
    return (wire_vector){within_a_turn((uint32_t)round_angle(v.x, v.z)),
                         (int16_t)round_angle(v.y, sqrt(v.x * v.x + v.z * v.z)), (int16_t)length};
}

wire_input fh_idle_input(void) { return (wire_input){.switches = STEERED}; }

wire_input fh_round_input(const fh_character_input *input) {
    wire_input packed = {.switches = STEERED | (input->jump ? JUMP : 0U) | (input->crouch ? CROUCH : 0U) |
                                     (input->sprint ? SPRINT : 0U) | (input->drop_through ? DROP_THROUGH : 0U),
                         .buttons = input->buttons};
    packed.move = round_vector(vec_shorten(input->move, 1), MOVE_PARTS);
    packed.facing = round_vector(vec_unit(input->facing), 1);
    for (int i = 0; i < FH_INPUT_AXES; i++) {
        packed.axes[i] = round_to_parts((double)input->axes[i], AXIS_PARTS, LARGEST_AXIS);
    }
    return packed;
}

/* It is exact along the axes, so a move along one has no part along another. */
static double sine_of(int32_t angle) {
    static const double of_quarters[] = {0, 1, 0, -1};
    angle = within_a_turn((uint32_t)angle);
    return angle % QUARTER_TURN == 0 ? of_quarters[angle / QUARTER_TURN] : fh_sin(angle * (2 * FH_PI / TURN_PARTS));
}

static fh_vec3 unpack_vector(const wire_vector *rounded, double parts) {
    double length = rounded->length / parts;
    double across = length * sine_of(rounded->pitch + QUARTER_TURN);
    return vec_of((fh_pos){across * sine_of(rounded->yaw), length * sine_of(rounded->pitch),
                           across * sine_of(rounded->yaw + QUARTER_TURN)});
}

void fh_unpack_input(const wire_input *packed, fh_character_input *input) {
    /* A user's mode may read the move as it is, so a long one must not get as far as that. */
    input->move = vec_shorten(unpack_vector(&packed->move, MOVE_PARTS), 1);
    input->facing = unpack_vector(&packed->facing, 1);
    input->jump = packed->switches & JUMP;
    input->crouch = packed->switches & CROUCH;
    input->sprint = packed->switches & SPRINT;
    input->drop_through = packed->switches & DROP_THROUGH;
    input->buttons = packed->buttons;
    for (int i = 0; i < FH_INPUT_AXES; i++) {
        input->axes[i] = (float)packed->axes[i] / AXIS_PARTS;
    }
}

void fh_give_input(fh_world *world, uint32_t mover, const wire_input *packed) {
    if (is_steered(packed) && has_character(world, mover)) {
        fh_unpack_input(packed, &characters_of(world)->characters[mover].input);
    }
}

static int32_t code_number(codec *c, int32_t value, int32_t last, int32_t lowest, int32_t highest) {
    uint32_t raised = fh_code_change(c, (uint32_t)(value - lowest), (uint32_t)(last - lowest));
    codec_require(c, raised <= (uint32_t)(highest - lowest), "an input is out of range");
    return (int32_t)min_whole(raised, (uint32_t)(highest - lowest)) + lowest;
}

static int16_t code_pitch(codec *c, int16_t pitch, int16_t last) {
    return (int16_t)code_number(c, pitch, last, -QUARTER_TURN, QUARTER_TURN);
}

/* By the shorter way round. */
static int16_t code_yaw(codec *c, int16_t yaw, int32_t expected) {
    int32_t turn = within_a_turn((uint32_t)(yaw - expected + HALF_TURN)) - HALF_TURN;
    return within_a_turn((uint32_t)expected + fh_code_change(c, (uint32_t)turn, 0));
}

static bool same_axes(const wire_input *a, const wire_input *b) {
    return memcmp(a->axes, b->axes, sizeof a->axes) == 0;
}
static bool same_keys(const wire_input *a, const wire_input *b) {
    return a->switches == b->switches && a->buttons == b->buttons;
}

/* All that looking round leaves alone. */
static void code_controls(codec *c, wire_input *input, const wire_input *last) {
    if (!fh_code_bool(c, input->move.length != last->move.length || input->move.pitch != last->move.pitch ||
                             input->facing.length != last->facing.length || !same_axes(input, last) ||
                             !same_keys(input, last))) {
        return;
    }
    input->move.length = (int16_t)code_number(c, input->move.length, last->move.length, 0, MOVE_PARTS);
    input->move.pitch = code_pitch(c, input->move.pitch, last->move.pitch);
    input->facing.length = fh_code_bool(c, input->facing.length);
    if (fh_code_bool(c, !same_axes(input, last))) {
        for (int i = 0; i < FH_INPUT_AXES; i++) {
            input->axes[i] = code_number(c, input->axes[i], last->axes[i], -LARGEST_AXIS, LARGEST_AXIS);
        }
    }
    if (fh_code_bool(c, !same_keys(input, last))) {
        input->switches = fh_code_bits(c, input->switches, SWITCH_COUNT);
        input->buttons = fh_code_up_to(c, input->buttons ^ last->buttons, UINT32_MAX) ^ last->buttons;
    }
}

void fh_code_input(codec *c, wire_input *input, const wire_input *last) {
    if (c->in) {
        *input = *last;
    }
    if (!fh_code_bool(c, !same_input(input, last))) {
        return;
    }
    code_controls(c, input, last);
    if (input->facing.length) {
        input->facing.yaw = code_yaw(c, input->facing.yaw, last->facing.yaw);
        input->facing.pitch = code_pitch(c, input->facing.pitch, last->facing.pitch);
    } else {
        input->facing = (wire_vector){0};
    }
    if (input->move.length) {
        /* The keys are held while the mouse turns, so the move turns with the facing. */
        input->move.yaw = code_yaw(c, input->move.yaw, last->move.yaw + input->facing.yaw - last->facing.yaw);
    } else {
        input->move.yaw = 0;
    }
}

void fh_code_command(codec *c, command *now, const command *last) {
    fh_code_input(c, &now->input, &last->input);
    codec_require(c, is_steered(&now->input), "an input is no player's");
    now->view.present = fh_code_change(c, now->view.present, last->view.present);
    now->view.past = fh_code_change(c, now->view.past, last->view.past);
    const uint8_t *data = fh_code_blob(c, now->data, &now->data_size);
    codec_require(c, now->data_size <= FH_MAX_INPUT_DATA, "an input has too much data");
    if (c->in && !c->problem) {
        memcpy(now->data, data, now->data_size);
    }
}
