#include "view/controls.h"

#include "io/list.h"

#include <math.h>

#define DEAD_ZONE 0.2F
#define MOUSE_TURN 0.003F    /* radians a count */
#define STICK_YAW_SPEED 2.8F /* radians a second */
#define STICK_PITCH_SPEED 1.7F
#define WHEEL_ZOOM 0.88F /* for each notch */

/* These and the buttons go by place on the keyboard. */
static const SDL_Scancode MOVE_KEYS[MOVE_KEY_COUNT] = {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S, SDL_SCANCODE_D};

static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton button;
    bool lasts; /* For as long as it is held. */
} BUTTONS[BUTTON_COUNT] = {
    [BUTTON_CROUCH] = {SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_B, true},
    [BUTTON_SPRINT] = {SDL_SCANCODE_LSHIFT, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true},
    [BUTTON_DROP] = {SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_X, true},
    [BUTTON_DASH] = {SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, false},
    [BUTTON_FLY] = {SDL_SCANCODE_F, SDL_CONTROLLER_BUTTON_DPAD_LEFT, false},
};

static const struct {
    enum action action;
    SDL_Keycode key;
    SDL_Scancode us_place; /* Where that is on a US keyboard. */
    SDL_GameControllerButton button;
} BINDINGS[] = {
    {ACTION_NEXT_VIEW, SDLK_v, SDL_SCANCODE_V, SDL_CONTROLLER_BUTTON_Y},
    {ACTION_COLLIDERS, SDLK_g, SDL_SCANCODE_G, SDL_CONTROLLER_BUTTON_BACK},
    {ACTION_PAUSE, SDLK_p, SDL_SCANCODE_P, SDL_CONTROLLER_BUTTON_START},
    {ACTION_STEP, SDLK_n, SDL_SCANCODE_N, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {ACTION_SLOW_MOTION, SDLK_m, SDL_SCANCODE_M, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {ACTION_RESTART, SDLK_r, SDL_SCANCODE_R, SDL_CONTROLLER_BUTTON_INVALID},
    {ACTION_KEY_LIST, SDLK_h, SDL_SCANCODE_H, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {ACTION_SURVEY, SDLK_F5, SDL_SCANCODE_F5, SDL_CONTROLLER_BUTTON_INVALID},
    {ACTION_NEXT_FINDING, SDLK_F6, SDL_SCANCODE_F6, SDL_CONTROLLER_BUTTON_INVALID},
    {ACTION_QUALITY, SDLK_F10, SDL_SCANCODE_F10, SDL_CONTROLLER_BUTTON_INVALID},
    {ACTION_FULL_SCREEN, SDLK_F11, SDL_SCANCODE_F11, SDL_CONTROLLER_BUTTON_INVALID},
};

void controls_start(struct report *report) {
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        report_warning(report, whole_file(NULL), "gamepads will not work: %s", SDL_GetError());
    }
}

void controls_capture_mouse(bool capture) { SDL_SetRelativeMouseMode(capture ? SDL_TRUE : SDL_FALSE); }

/* Null for a device that is not an open gamepad. */
static SDL_GameController *gamepad_at(int device) {
    return SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

bool controls_have_gamepad(void) {
    bool found = false;
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        found = found || gamepad_at(device) != NULL;
    }
    return found;
}

/* The key with a binding's letter. Unknown if the layout lacks the letter, or has it on a key that steers. */
static SDL_Scancode lettered_place(size_t binding) {
    SDL_Scancode place = SDL_GetScancodeFromKey(BINDINGS[binding].key);
    bool steers = false;
    for (int i = 0; i < MOVE_KEY_COUNT; i++) {
        steers = steers || place == MOVE_KEYS[i];
    }
    for (int i = 0; i < BUTTON_COUNT; i++) {
        steers = steers || place == BUTTONS[i].key;
    }
    return steers ? SDL_SCANCODE_UNKNOWN : place;
}

/* The key with its letter, or else its place on a US keyboard. If another binding's letter is there, it takes the place
 * which that one left, so that each has a key of its own. */
static SDL_Scancode place_of(size_t binding) {
    if (lettered_place(binding) != SDL_SCANCODE_UNKNOWN) {
        return lettered_place(binding);
    }
    SDL_Scancode place = BINDINGS[binding].us_place;
    for (size_t other = 0; other < COUNT_OF(BINDINGS);) {
        if (lettered_place(other) == place) {
            place = BINDINGS[other].us_place;
            other = 0;
        } else {
            other++;
        }
    }
    return place;
}

static enum action action_at(SDL_Scancode place) {
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        if (place_of(i) == place) {
            return BINDINGS[i].action;
        }
    }
    return ACTION_NONE;
}

static char label_of(char us_letter) {
    SDL_Scancode place = (SDL_Scancode)(SDL_SCANCODE_A + (us_letter - 'A'));
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        if (BINDINGS[i].us_place == place) {
            place = place_of(i);
            break;
        }
    }
    /* A keyboard for another script has the US letters on its keys too. */
    SDL_Keycode key = SDL_GetKeyFromScancode(place);
    return (char)(key > ' ' && key <= '~' ? SDL_toupper(key) : SDL_GetScancodeName(place)[0]);
}

void controls_relabel(char *text) {
    for (char *at = text; *at; at++) {
        if (SDL_isupper(*at) && !SDL_isalnum(at[1]) && (at == text || at[-1] == ' ')) {
            *at = label_of(*at);
        }
    }
}

static enum action press_key(struct controls *controls, const SDL_KeyboardEvent *event) {
    enum action action = action_at(event->keysym.scancode);
    if (event->repeat) {
        return action == ACTION_STEP ? ACTION_STEP : ACTION_NONE;
    }
    for (int i = 0; i < MOVE_KEY_COUNT; i++) {
        if (event->keysym.scancode == MOVE_KEYS[i]) {
            controls->tapped[i] = true;
            return ACTION_NONE;
        }
    }
    for (int i = 0; i < BUTTON_COUNT; i++) {
        if (event->keysym.scancode == BUTTONS[i].key) {
            controls->pressed[i] = true;
            return ACTION_NONE;
        }
    }
    controls->jump_pressed = controls->jump_pressed || event->keysym.scancode == SDL_SCANCODE_SPACE;
    if (event->keysym.sym == SDLK_ESCAPE) {
        bool captured = SDL_GetRelativeMouseMode();
        controls_capture_mouse(false);
        return captured ? ACTION_NONE : ACTION_QUIT;
    }
    return action;
}

static enum action press_button(struct controls *controls, int button) {
    controls->jump_pressed = controls->jump_pressed || button == SDL_CONTROLLER_BUTTON_A;
    for (int i = 0; i < BUTTON_COUNT; i++) {
        controls->pressed[i] = controls->pressed[i] || button == BUTTONS[i].button;
    }
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        if (button == BINDINGS[i].button) {
            return BINDINGS[i].action;
        }
    }
    return ACTION_NONE;
}

enum action controls_handle(struct controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        return ACTION_QUIT;
    case SDL_KEYDOWN:
        return press_key(controls, &event->key);
    case SDL_CONTROLLERBUTTONDOWN:
        return press_button(controls, event->cbutton.button);
    case SDL_MOUSEBUTTONDOWN:
        controls->jump_pressed = controls->jump_pressed || event->button.button == SDL_BUTTON_RIGHT;
        if (event->button.button == SDL_BUTTON_LEFT) {
            controls_capture_mouse(true);
        }
        break;
    case SDL_MOUSEMOTION:
        if (SDL_GetRelativeMouseMode()) {
            controls->mouse_x += event->motion.xrel;
            controls->mouse_y += event->motion.yrel;
        }
        break;
    case SDL_MOUSEWHEEL:
        controls->wheel += event->wheel.y;
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    default:
        break;
    }
    return ACTION_NONE;
}

/* Adds the same stick of every gamepad. */
static fh_stick add_sticks(fh_stick sum, SDL_GameControllerAxis across, SDL_GameControllerAxis down) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        SDL_GameController *gamepad = gamepad_at(device);
        if (gamepad != NULL) {
            fh_stick tilt = {(float)SDL_GameControllerGetAxis(gamepad, across) / SDL_JOYSTICK_AXIS_MAX,
                             (float)-SDL_GameControllerGetAxis(gamepad, down) / SDL_JOYSTICK_AXIS_MAX};
            tilt = fh_stick_apply_dead_zone(tilt, DEAD_ZONE);
            sum = (fh_stick){sum.right + tilt.right, sum.forward + tilt.forward};
        }
    }
    return sum;
}

static bool is_held(SDL_Scancode key, SDL_GameControllerButton button) {
    bool held = SDL_GetKeyboardState(NULL)[key];
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        SDL_GameController *gamepad = gamepad_at(device);
        held = held || (gamepad != NULL && SDL_GameControllerGetButton(gamepad, button));
    }
    return held;
}

static bool jump_is_held(void) {
    return is_held(SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A) || (SDL_GetMouseState(NULL, NULL) & SDL_BUTTON_RMASK);
}

static bool take_jump(struct controls *controls) {
    if (controls->jump_pressed) {
        /* The character sees a press only after a tick with the button up, so a quick second one waits for that. */
        controls->jump_sent = !controls->jump_sent;
        controls->jump_pressed = !controls->jump_sent;
    } else {
        controls->jump_sent = controls->jump_sent && jump_is_held();
    }
    return controls->jump_sent;
}

struct intent controls_take_intent(struct controls *controls) {
    float down[MOVE_KEY_COUNT];
    for (int i = 0; i < MOVE_KEY_COUNT; i++) {
        down[i] = controls->tapped[i] || SDL_GetKeyboardState(NULL)[MOVE_KEYS[i]] ? 1 : 0;
        controls->tapped[i] = false;
    }
    fh_stick keys = {down[MOVE_RIGHT] - down[MOVE_LEFT], down[MOVE_FORWARD] - down[MOVE_BACK]};
    struct intent intent = {.move = add_sticks(keys, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY),
                            .jump = take_jump(controls)};
    for (int i = 0; i < BUTTON_COUNT; i++) {
        intent.buttons[i] = controls->pressed[i] || (BUTTONS[i].lasts && is_held(BUTTONS[i].key, BUTTONS[i].button));
        controls->pressed[i] = false;
    }
    return intent;
}

struct look controls_take_look(struct controls *controls, float seconds) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    fh_stick arrows = {(float)(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                       (float)(keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN])};
    fh_stick tilt = add_sticks(arrows, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    struct look look = {
        .yaw = -tilt.right * STICK_YAW_SPEED * seconds - (float)controls->mouse_x * MOUSE_TURN,
        .pitch = tilt.forward * STICK_PITCH_SPEED * seconds - (float)controls->mouse_y * MOUSE_TURN,
        .zoom = powf(WHEEL_ZOOM, (float)controls->wheel),
    };
    controls->mouse_x = controls->mouse_y = controls->wheel = 0;
    return look;
}
