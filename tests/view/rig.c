#include "rig.h"

#include <stdlib.h>
#include <string.h>

#define PLAIN_DIFFERENCE 24 /* of 255 */
#define MARKER_KEY SDLK_F9  /* It is bound to nothing. */

static struct session session;
static struct play play;
static struct report report;
static bool marker_seen;

#define assert_done(call)                                                                                              \
    if (!(call)) {                                                                                                     \
        fail_msg("%s", report.error);                                                                                  \
    }

static int watch_for_marker(void *context, SDL_Event *event) {
    (void)context;
    marker_seen = marker_seen || (event->type == SDL_KEYUP && event->key.keysym.sym == MARKER_KEY);
    return 0;
}

/* Events come in order, so once the marker is here, so is all that was sent before it. CTest ends a wait in vain. */
void rig_send(const char *commands) {
    marker_seen = false;
    assert_int_equal(desktop_run("xdotool %s && xdotool key F9", commands), 0);
    for (SDL_PumpEvents(); !marker_seen; SDL_PumpEvents()) {
        SDL_Delay(1);
    }
}

struct play *rig_open(const char *scene_text, struct session given) {
    write_text("scene.ini", scene_text);
    session = given;
    session.scene = given.scene != NULL ? given.scene : "scene.ini";
    session.width = RIG_WIDTH;
    session.height = RIG_HEIGHT;
    assert_done(play_open(&play, &session, &report));
    play.display.draft = false;
    SDL_AddEventWatch(watch_for_marker, NULL);
    if (!play.unattended) {
        /* There is no window manager to give it the focus. */
        assert_int_equal(desktop_run("xdotool search --sync --onlyvisible --name foothold windowfocus --sync"), 0);
        while (SDL_GetKeyboardFocus() == NULL) {
            SDL_Delay(1);
            SDL_PumpEvents();
        }
        rig_send("keyup w");
        SDL_FlushEvent(SDL_MOUSEMOTION);
    }
    return &play;
}

int rig_close(void **state) {
    (void)state;
    play_close(&play);
    play = (struct play){0};
    return desktop_run("xdotool keyup w a s d space Left mouseup 3");
}

void rig_frames(int count) {
    for (int i = 0; i < count; i++) {
        assert_done(play_update(&play, RIG_FRAME_TIME, &report));
    }
}

void rig_finish(void) { assert_done(play_finish(&play, &report)); }

fh_character_state rig_player(void) {
    const struct simulation *simulation = play.game.simulation;
    fh_character_state state = {0};
    assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[0], &state), FH_OK);
    return state;
}

void rig_take_picture(struct picture *picture) {
    assert_done(play_draw(&play, &report));
    assert_int_equal(play.display.target.width, RIG_WIDTH);
    assert_int_equal(play.display.target.height, RIG_HEIGHT);
    unsigned char *pixels = target_read(&play.display.target);
    assert_non_null(pixels);
    memcpy(picture->pixels, pixels, sizeof picture->pixels);
    free(pixels);
    display_show(&play.display);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

int count_darker_by(const struct picture *before, const struct picture *after, int difference) {
    int count = 0;
    for (int y = 0; y < RIG_HEIGHT; y++) {
        for (int x = 0; x < RIG_WIDTH; x++) {
            const unsigned char *was = before->pixels[y][x];
            const unsigned char *is = after->pixels[y][x];
            count += was[0] + was[1] + was[2] - is[0] - is[1] - is[2] > 3 * difference;
        }
    }
    return count;
}

int count_darker(const struct picture *before, const struct picture *after) {
    return count_darker_by(before, after, PLAIN_DIFFERENCE);
}

int count_changed(const struct picture *before, const struct picture *after) {
    return count_darker(before, after) + count_darker(after, before);
}
