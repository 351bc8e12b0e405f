/* The real window, played a frame at a time. Time passes only when a test says so, however slow the machine is. */
#ifndef TESTS_VIEW_RIG_H
#define TESTS_VIEW_RIG_H

#include "desktop.h"
#include "play/play.h"

#define RIG_WIDTH 320
#define RIG_HEIGHT 240
#define RIG_FRAME_TIME (1.0 / 60)
#define RIG_TEST(test) cmocka_unit_test_teardown(test, rig_close)

/* A wide floor with its top at 0, and the mascot, which faces +Z. Keys that follow are the character's. */
#define FLOOR_SCENE "[object floor]\nposition = 0 -0.5 0\nscale = 200 1 200\ncolor = 1 1 1\n[character player]\n"

struct picture {
    unsigned char pixels[RIG_HEIGHT][RIG_WIDTH][3];
};

/* Writes the text to scene.ini, and plays it unless the session names another. Its size is set here. */
struct play *rig_open(const char *scene_text, struct session given);
int rig_close(void **state);

/* Runs xdotool, and returns once the window has all of its events. No frame passes. */
void rig_send(const char *commands);
void rig_frames(int count);
void rig_finish(void);
fh_character_state rig_player(void);

void rig_take_picture(struct picture *picture);
/* Of the pixels in `before`, how many are plainly darker in `after`; and how many differ plainly either way. */
int count_darker(const struct picture *before, const struct picture *after);
int count_changed(const struct picture *before, const struct picture *after);
int count_darker_by(const struct picture *before, const struct picture *after, int difference);

#endif
