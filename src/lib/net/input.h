/* An input as it travels: whole numbers, which both ends turn into the same floats. */
#ifndef FOOTHOLD_NET_INPUT_H
#define FOOTHOLD_NET_INPUT_H

#include "net/wire.h"

/* All zeros for a character that no player steers. */
typedef struct wire_input {
    int32_t move[3], facing[3], axes[FH_INPUT_AXES];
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
