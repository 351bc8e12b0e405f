/* An input as it travels: whole numbers, which both ends turn into the same floats. */
#ifndef FOOTHOLD_NET_INPUT_H
#define FOOTHOLD_NET_INPUT_H

#include "net/wire.h"

#define TURN_PARTS 1024 /* of a full turn */
#define MOVE_PARTS 127  /* of a full move */

/* A vector by its angles, since a player who looks round changes few of those, and by little. All zeros for none. */
typedef struct wire_vector {
    int16_t yaw;   /* About +Y, from +Z towards +X. From 0 up to TURN_PARTS. */
    int16_t pitch; /* Towards +Y. */
    int16_t length;
} wire_vector;

/* All zeros for a character that no player steers. It has no padding. */
typedef struct wire_input {
    wire_vector move, facing;
    int32_t axes[FH_INPUT_AXES];
    uint32_t switches, buttons;
} wire_input;

/* The times that a client was drawing as it made an input, in VIEW_PARTS of a tick. */
typedef struct view_lag {
    uint32_t present; /* From its own character and the colliders to the tick of the input. */
    uint32_t past;    /* From distant characters to its own. */
} view_lag;

#define VIEW_PARTS 64U
#define MOST_PRESENT_LAG 6U /* ticks */

/* All that a client sends for one tick. */
typedef struct command {
    uint32_t tick;
    wire_input input;
    view_lag view;
    uint32_t data_size;
    uint8_t data[FH_MAX_INPUT_DATA];
} command;

#define INPUT_QUEUE_LENGTH 64U /* ticks. The server drops an input for a later one. */
#define MOST_COMMANDS_SENT 16U /* in one packet */
#define COMING_COUNT_BITS 3U
#define MOST_COMING (1U << COMING_COUNT_BITS) /* of one player's queued inputs that are passed on early */

/* The input must have passed fh_character_check_input. */
wire_input fh_round_input(const fh_character_input *input);
/* That of a player who touches nothing. */
wire_input fh_idle_input(void);
/* Sets the fields that a client may set. */
void fh_unpack_input(const wire_input *packed, fh_character_input *input);
/* Does nothing unless a player steers it. */
void fh_give_input(fh_world *world, uint32_t mover, const wire_input *packed);

static inline bool same_input(const wire_input *a, const wire_input *b) { return memcmp(a, b, sizeof *a) == 0; }
static inline bool is_steered(const wire_input *input) { return input->switches & 1U; }

/* These code the change from `last`. */
void fh_code_input(codec *c, wire_input *input, const wire_input *last);
void fh_code_command(codec *c, command *now, const command *last);

#endif
