#include "net/input.h"

#include "character/character.h"

#define MOVE_PARTS 127
#define FACING_PARTS 255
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

static int32_t round_to_parts(float value, int32_t parts, int32_t largest) {
    return (int32_t)floor(clamp_double((double)value * parts, -largest, largest) + 0.5);
}

static void round_vector(fh_vec3 value, int32_t parts, int32_t *rounded) {
    for (int axis = 0; axis < 3; axis++) {
        rounded[axis] = round_to_parts(vec_axis(value, axis), parts, parts);
    }
}

wire_input fh_idle_input(void) { return (wire_input){.switches = STEERED}; }

wire_input fh_round_input(const fh_character_input *input) {
    wire_input packed = {.switches = STEERED | (input->jump ? JUMP : 0U) | (input->crouch ? CROUCH : 0U) |
                                     (input->sprint ? SPRINT : 0U) | (input->drop_through ? DROP_THROUGH : 0U),
                         .buttons = input->buttons};
    round_vector(vec_shorten(input->move, 1), MOVE_PARTS, packed.move);
    round_vector(vec_unit(input->facing), FACING_PARTS, packed.facing);
    for (int i = 0; i < FH_INPUT_AXES; i++) {
        packed.axes[i] = round_to_parts(input->axes[i], AXIS_PARTS, LARGEST_AXIS);
    }
    return packed;
}

static fh_vec3 unpack_vector(const int32_t *rounded, float parts) {
    return vec((float)rounded[0] / parts, (float)rounded[1] / parts, (float)rounded[2] / parts);
}

void fh_unpack_input(const wire_input *packed, fh_character_input *input) {
    /* A user's mode may read the move as it is, so a long one must not get as far as that. */
    input->move = vec_shorten(unpack_vector(packed->move, MOVE_PARTS), 1);
    input->facing = unpack_vector(packed->facing, FACING_PARTS);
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

static void code_numbers(codec *c, int32_t *values, const int32_t *last, size_t count, uint32_t largest) {
    if (!fh_code_bool(c, memcmp(values, last, count * sizeof *values) != 0)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t raised = fh_code_change(c, (uint32_t)values[i] + largest, (uint32_t)last[i] + largest);
        codec_require(c, raised <= 2 * largest, "an input is out of range");
        values[i] = (int32_t)min_whole(raised, 2 * largest) - (int32_t)largest;
    }
}

void fh_code_input(codec *c, wire_input *input, const wire_input *last) {
    if (c->in) {
        *input = *last;
    }
    if (!fh_code_bool(c, !same_input(input, last))) {
        return;
    }
    code_numbers(c, input->move, last->move, 3, MOVE_PARTS);
    code_numbers(c, input->facing, last->facing, 3, FACING_PARTS);
    code_numbers(c, input->axes, last->axes, FH_INPUT_AXES, LARGEST_AXIS);
    if (fh_code_bool(c, input->switches != last->switches || input->buttons != last->buttons)) {
        input->switches = fh_code_bits(c, input->switches, SWITCH_COUNT);
        input->buttons = fh_code_up_to(c, input->buttons ^ last->buttons, UINT32_MAX) ^ last->buttons;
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
