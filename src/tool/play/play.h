/* `foothold play`, a frame at a time. */
#ifndef PLAY_PLAY_H
#define PLAY_PLAY_H

#include "foothold/clock.h"
#include "play/game.h"
#include "play/tour.h"
#include "play/watch.h"
#include "sim/session.h"
#include "view/display.h"

struct play {
    const struct session *session;
    struct game game;
    struct tour tour;
    struct display display;
    struct controls controls;
    struct input_recorder recorder;
    struct output trace, screenshot;
    fh_clock clock;
    bool unattended; /* It only makes a picture: no devices, no reloading, and no waiting for real time. */
    bool quit, paused, slow, key_list, colliders;
    bool view_chosen;    /* The user has changed the view, so a replay does not. */
    double step_seconds; /* A running mean of what a tick costs. */

    struct watch watch;
    char reload_error[REPORT_MESSAGE_SIZE]; /* Empty unless the files are broken. */
    double retry_wait;                      /* s until broken files are tried again */
    const char *notice;
    double notice_wait; /* s until it goes */
};

/* It starts as all zeros, and needs closing even if this fails. The session must outlive it. */
bool play_open(struct play *play, const struct session *session, struct report *report);
/* Takes input, and runs the ticks that `seconds` of real time bring due. */
bool play_update(struct play *play, double seconds, struct report *report);
bool play_draw(struct play *play, struct report *report);
bool play_is_over(const struct play *play);
/* Updates and draws in real time. */
bool play_until_over(struct play *play, struct report *report);
/* Puts the recording, the trace and the screenshot in place. */
bool play_finish(struct play *play, struct report *report);
void play_close(struct play *play);

/* Shows the text for a moment. It must outlive that. */
void play_give_notice(struct play *play, const char *notice);
/* Reloads the scene if its files have changed, and restarts it if asked. A failure only sets reload_error. */
void play_reload(struct play *play, bool restart, double seconds, struct report *report);

#endif
