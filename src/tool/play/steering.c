#include "play/steering.h"

#include "model/vectors.h"

#define DASH_TIME 0.3F   /* s */
#define DASH_REST 0.25F  /* s after one, before the next. */
#define DASH_LENGTH 2.0F /* In the player's heights. */

/* The share of its length that a dash has covered, as an animation's root would give it: fast, then easing off. */
static float dash_curve(float seconds) {
    float left = 1 - fminf(seconds / DASH_TIME, 1);
    return 1 - left * left;
}

static void dash(struct steering *steering, const struct simulation *simulation, fh_character_input *input) {
    float elapsed = DASH_TIME + DASH_REST - steering->dash_wait;
    if (elapsed < DASH_TIME) {
        float length = DASH_LENGTH * simulation->scene->characters.items[0].def.settings.mover.height;
        float share = dash_curve(elapsed + simulation->dt) - dash_curve(elapsed);
        input->root_motion = FH_ROOT_MOTION_LEVEL;
        input->root_displacement = vector_scale(steering->dash_direction, length * share);
        input->facing = steering->dash_direction;
    }
    steering->dash_wait = fmaxf(steering->dash_wait - simulation->dt, 0);
}

fh_character_input steering_take_input(struct steering *steering, const struct intent *intent, fh_vec3 forward,
                                       const struct simulation *simulation) {
    fh_character_state player = {0};
    fh_character_get_state(simulation->world, simulation->characters[0], &player);
    fh_vec3 up = fh_quat_rotate(player.rotation, (fh_vec3){0, 1, 0});
    steering->flying = steering->flying != intent->buttons[BUTTON_FLY];
    fh_character_input input = fh_default_character_input();
    input.jump = intent->jump;
    input.crouch = intent->buttons[BUTTON_CROUCH];
    input.sprint = intent->buttons[BUTTON_SPRINT];
    input.drop_through = intent->buttons[BUTTON_DROP];
    input.fly = steering->flying;
    if (intent->move.right != 0 || intent->move.forward != 0) {
        input.move = fh_camera_relative_move(forward, up, intent->move);
    }
    if (steering->flying || player.locomotion == FH_LOCOMOTION_SWIMMING) {
        input.move = vector_along(input.move, up, (float)input.jump - (float)input.crouch);
    } else if (intent->buttons[BUTTON_DASH] && steering->dash_wait == 0) {
        steering->dash_wait = DASH_TIME + DASH_REST;
        steering->dash_direction = vector_length(input.move) > 0 ? input.move : player.facing;
    }
    if (steering->dash_wait > 0) {
        /* On a planet, what is level changes along the way. */
        steering->dash_direction = vector_unit(vector_across(steering->dash_direction, up));
        dash(steering, simulation, &input);
    }
    return input;
}
