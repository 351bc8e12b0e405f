/* The state of one mover or collider on the wire: whole, as a record, or as an edit, which has only the rows that
 * differ from what the client already has. All of it comes from the field tables. */
#ifndef FOOTHOLD_NET_RECORD_H
#define FOOTHOLD_NET_RECORD_H

#include "net/copy.h"
#include "net/wire.h"

/* No record or edit takes more. */
#define MOST_RECORD_BYTES 8192U

void fh_write_mover(codec *c, const fh_world *world, uint32_t index, bool with_contacts);
void fh_write_collider(codec *c, const fh_world *world, uint32_t index);
/* These write nothing if no row has changed since `before`. */
void fh_write_mover_edit(codec *c, const fh_world *world, uint32_t index, const mover_copy *before);
void fh_write_collider_edit(codec *c, const fh_world *world, uint32_t index, const collider_data *before);

/* These give the object as it is with what was read on top of it, and leave the world alone. */
void fh_read_mover(codec *c, const fh_world *world, uint32_t index, bool is_edit, mover_copy *read);
/* Returns false if a record is of a collider with another shape. */
bool fh_read_collider(codec *c, const fh_world *world, uint32_t index, bool is_edit, collider_data *read);
/* These change nothing, and return false, if the state is not one that the world can have. */
bool fh_take_mover(fh_world *world, uint32_t index, const mover_copy *state);
bool fh_take_collider(fh_world *world, uint32_t index, const collider_data *state);
/* Goes back to a copy from this world, but for the settings that only animate. */
void fh_put_back_mover(fh_world *world, uint32_t index, const mover_copy *copy);
/* Copies the rows of a character that only animate. */
void fh_keep_looks(character_data *to, const character_data *from);

/* These cover what the next tick depends on, and are added up. A collider that is switched off counts as none. */
uint32_t fh_hash_mover(const fh_world *world, uint32_t index);
uint32_t fh_hash_colliders(const fh_world *world);
/* Of the fixed colliders. It is in no frame's hash, and only explains a desync. */
uint32_t fh_hash_scenery(const fh_world *world);

/* The first row in which the world differs from the server's state. Settings come first, since they are causes. */
typedef struct difference {
    const char *field; /* Null if there is none. */
    bool in_settings;
    double server_value, client_value;
} difference;

difference fh_compare_mover(const fh_world *world, uint32_t index, const mover_copy *server);
difference fh_compare_collider(const fh_world *world, uint32_t index, const collider_data *server);

#endif
