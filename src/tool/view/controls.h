/* The keyboard, the mouse and gamepads, as one player's intent. */
#ifndef VIEW_CONTROLS_H
#define VIEW_CONTROLS_H

#include "foothold/camera.h"
#include "io/report.h"

#include <SDL.h>

/* What a press asks of the game, rather than of the character. */
enum action {
    ACTION_NONE,
    ACTION_QUIT,
    ACTION_NEXT_VIEW,
    ACTION_COLLIDERS,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_SLOW_MOTION,
    ACTION_RESTART,
    ACTION_KEY_LIST,
    ACTION_SURVEY,
    ACTION_NEXT_FINDING,
    ACTION_QUALITY,
    ACTION_FULL_SCREEN
};

enum move_key {
    MOVE_FORWARD,
    MOVE_LEFT,
    MOVE_BACK,
    MOVE_RIGHT,
    MOVE_KEY_COUNT
};

enum button {
    BUTTON_CROUCH,
    BUTTON_SPRINT,
    BUTTON_DROP,
    BUTTON_DASH, /* This one and the next count only as they go down. */
    BUTTON_FLY,
    BUTTON_COUNT
};

/* All zeros at first. Presses are kept until a tick takes them, so none is lost however short it is. */
struct controls {
    bool tapped[MOVE_KEY_COUNT];
    bool pressed[BUTTON_COUNT];
    bool jump_pressed;
    bool jump_sent; /* In the last tick. */
    int mouse_x, mouse_y, wheel;
};

struct intent {
    fh_stick move;
    bool jump;
    bool buttons[BUTTON_COUNT];
};

struct look {
    float yaw, pitch;
    float zoom; /* A factor for the distance. */
};

/* Gamepads that cannot be had are only a warning. */
void controls_start(struct report *report);
void controls_capture_mouse(bool capture);
bool controls_have_gamepad(void);
/* In a text that names keys as on a US keyboard, changes each lone capital to the key that does that job here. */
void controls_relabel(char *text);

enum action controls_handle(struct controls *controls, const SDL_Event *event);
/* Call the first once a tick, and the second once a frame. */
struct intent controls_take_intent(struct controls *controls);
struct look controls_take_look(struct controls *controls, float seconds);

#endif
