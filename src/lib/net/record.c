#include "net/record.h"

#include "core/table.h"

/* A table and the struct that it describes. A mover is several of these, and so is a collider. */
typedef struct sheet {
    const field_table *table;
    unsigned char *data;
    const unsigned char *like;
    bool optional;
} sheet;

typedef struct sheaf {
    uint32_t count;
    sheet sheets[MOVER_PART_COUNT];
} sheaf;

/* The sheets are written to only where the caller may write to the structs. */
static sheaf mover_sheaf(const mover_data *mover, const capsule_data *capsule, const character_data *character) {
    const void *owners[] = {[OF_MOVER] = mover, [OF_CAPSULE] = capsule, [OF_CHARACTER] = character};
    sheaf made = {0};
    for (const record_part *part = fh_mover_parts; part < fh_mover_parts + MOVER_PART_COUNT; part++) {
        if (owners[part->owner]) {
            unsigned char *data = (unsigned char *)owners[part->owner] + part->offset;
            made.sheets[made.count++] = (sheet){part->table, data, like_of(part, mover, data), part->optional};
        }
    }
    return made;
}

static sheaf sheaf_of_copy(const mover_copy *copy) {
    return mover_sheaf(&copy->mover, &copy->capsule, copy->has_character ? &copy->character : NULL);
}

static sheaf sheaf_in_world(const fh_world *world, uint32_t index) {
    return mover_sheaf(mover_at(world, index), capsule_at(world, index),
                       has_character(world, index) ? &characters_of(world)->characters[index] : NULL);
}

static sheaf collider_sheaf(const collider_data *collider) {
    sheaf made = {0};
    for (const record_part *part = fh_collider_parts; part < fh_collider_parts + COLLIDER_PART_COUNT; part++) {
        unsigned char *data = (unsigned char *)collider + part->offset;
        made.sheets[made.count++] = (sheet){part->table, data, data, false};
    }
    return made;
}

/* ---- Writing ---- */

static void write_whole(codec *c, const sheaf *object, bool with_reported_lists) {
    for (const sheet *s = object->sheets; s < object->sheets + object->count; s++) {
        c->most_items = s->optional && !with_reported_lists ? 0 : UINT32_MAX;
        s->table->write(c, s->data, s->like);
    }
}

void fh_write_mover(codec *c, const fh_world *world, uint32_t index, bool with_contacts) {
    sheaf object = sheaf_in_world(world, index);
    write_whole(c, &object, with_contacts);
}

static bool code_shape(codec *c, const fh_world *world, uint32_t index) {
    uint32_t digest = (uint32_t)collider_at(world, index)->shape->digest;
    return fh_code_bits(c, digest, 32) == digest;
}

void fh_write_collider(codec *c, const fh_world *world, uint32_t index) {
    code_shape(c, world, index);
    sheaf object = collider_sheaf(collider_at(world, index));
    write_whole(c, &object, true);
}

static void code_one_row(codec *c, const sheet *s, const field_row *row) {
    code_rows(c, c->in != NULL, row, 1, false, s->data, s->like);
}

/* A row that did not apply holds leftovers, which the two ends need not share. */
static bool is_edited(const field_row *row, const unsigned char *now, const unsigned char *before) {
    if (row->until || row->looks || !field_applies(row, now)) {
        return false;
    }
    bool is_list = row->type == FIELD_LIST;
    if (!field_applies(row, before) || (is_list && field_item_count(row, now) != field_item_count(row, before))) {
        return true;
    }
    size_t size = is_list ? field_item_count(row, now) * (size_t)row->item_size : row->size;
    return memcmp(now + row->offset, before + row->offset, size) != 0;
}

/* Each row comes after its number, counted from 1 through all the tables. Zero ends the edit. */
static void write_edit(codec *c, const sheaf *now, const sheaf *before) {
    uint32_t number = 0;
    bool any = false;
    for (uint32_t i = 0; i < now->count; i++) {
        const sheet *s = &now->sheets[i];
        for (const field_row *row = s->table->rows; row < s->table->rows + s->table->count; row++) {
            number++;
            if (is_edited(row, s->data, before->sheets[i].data)) {
                fh_code_whole(c, number);
                code_one_row(c, s, row);
                any = true;
            }
        }
    }
    if (any) {
        fh_code_whole(c, 0);
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

void fh_write_mover_edit(codec *c, const fh_world *world, uint32_t index, const mover_copy *before) {
    sheaf now = sheaf_in_world(world, index);
    sheaf then = sheaf_of_copy(before);
    write_edit(c, &now, &then);
}

void fh_write_collider_edit(codec *c, const fh_world *world, uint32_t index, const collider_data *before) {
    if (!same_bytes(before, collider_at(world, index), sizeof *before)) {
        sheaf now = collider_sheaf(collider_at(world, index));
        sheaf then = collider_sheaf(before);
        write_edit(c, &now, &then);
    }
}

/* ---- Reading ---- */

static void copy_rows(const sheaf *to, const sheaf *from, bool (*is_wanted)(const field_row *row)) {
    for (uint32_t i = 0; i < to->count; i++) {
        const field_table *table = to->sheets[i].table;
        for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
            if (row->until || (is_wanted && !is_wanted(row))) {
                continue;
            }
            memcpy(to->sheets[i].data + row->offset, from->sheets[i].data + row->offset, row->size);
            if (row->type == FIELD_LIST) {
                memcpy(to->sheets[i].data + row->count_at, from->sheets[i].data + row->count_at, sizeof(uint32_t));
            }
        }
    }
}

static bool only_animates(const field_row *row) { return row->looks; }
static bool is_no_clip_setting(const field_row *row) { return !row->looks || !row->scene_key; }

void fh_keep_looks(character_data *to, const character_data *from) {
    sheaf target = mover_sheaf(NULL, NULL, to);
    sheaf source = mover_sheaf(NULL, NULL, from);
    copy_rows(&target, &source, only_animates);
}

static void read_edit(codec *c, const sheaf *object) {
    uint64_t wanted = fh_code_whole(c, 0);
    uint32_t number = 0;
    for (const sheet *s = object->sheets; s < object->sheets + object->count; s++) {
        for (uint32_t i = 0; i < s->table->count && !c->problem; i++) {
            if (++number == wanted) {
                code_one_row(c, s, &s->table->rows[i]);
                wanted = fh_code_whole(c, 0);
            }
        }
    }
    codec_require(c, wanted == 0, "an edit names no row");
}

static void read_over(codec *c, const sheaf *read, const sheaf *now, bool is_edit) {
    if (is_edit) {
        copy_rows(read, now, NULL);
        read_edit(c, read);
        return;
    }
    for (const sheet *s = read->sheets; s < read->sheets + read->count; s++) {
        s->table->read(c, s->data, s->like);
    }
}

/* What the layers want the rows to be written over: zeros for a mover, and a character as it is. */
static void copy_without_caches(const fh_world *world, uint32_t index, mover_copy *copy) {
    memset(&copy->mover, 0, sizeof copy->mover);
    copy->capsule = *capsule_at(world, index);
    copy->has_character = has_character(world, index);
    if (copy->has_character) {
        copy->character = characters_of(world)->characters[index];
    }
}

void fh_read_mover(codec *c, const fh_world *world, uint32_t index, bool is_edit, mover_copy *read) {
    copy_without_caches(world, index, read);
    sheaf target = sheaf_of_copy(read);
    sheaf now = sheaf_in_world(world, index);
    read_over(c, &target, &now, is_edit);
}

bool fh_read_collider(codec *c, const fh_world *world, uint32_t index, bool is_edit, collider_data *read) {
    memset(read, 0, sizeof *read);
    sheaf target = collider_sheaf(read);
    sheaf now = collider_sheaf(collider_at(world, index));
    bool has_same_shape = is_edit || code_shape(c, world, index);
    read_over(c, &target, &now, is_edit);
    return has_same_shape;
}

static void set_mover(fh_world *world, uint32_t index, const mover_copy *state) {
    fh_mover_set_state(world, index, &state->mover, &state->capsule);
    if (state->has_character) {
        fh_character_set_state(world, index, &state->character);
    }
}

bool fh_take_mover(fh_world *world, uint32_t index, const mover_copy *state) {
    bool is_good = fh_mover_check_state(world, &state->mover, &state->capsule) &&
                   (!state->has_character || fh_character_check_state(world, &state->character));
    if (is_good) {
        set_mover(world, index, state);
    }
    return is_good;
}

void fh_put_back_mover(fh_world *world, uint32_t index, const mover_copy *copy) {
    mover_copy state;
    copy_without_caches(world, index, &state);
    sheaf target = sheaf_of_copy(&state);
    sheaf source = sheaf_of_copy(copy);
    copy_rows(&target, &source, is_no_clip_setting);
    set_mover(world, index, &state);
}

bool fh_take_collider(fh_world *world, uint32_t index, const collider_data *state) {
    if (fh_collider_prepare_state(world, index, state) != FH_OK) {
        return false;
    }
    fh_collider_set_state(world, index, state);
    return true;
}

/* ---- Comparing ---- */

uint32_t fh_hash_mover(const fh_world *world, uint32_t index) {
    sheaf object = sheaf_in_world(world, index);
    uint64_t hash = capsule_key(world, index);
    for (const sheet *s = object.sheets; s < object.sheets + object.count; s++) {
        hash = s->optional ? hash : fields_hash(s->table, s->data, s->like, ids_of(world), hash);
    }
    return (uint32_t)hash;
}

uint32_t fh_hash_colliders(const fh_world *world) {
    const slot_table *colliders = &space_of(world)->collider_slots;
    uint32_t sum = 0;
    for (uint32_t rank = colliders->pinned; rank < colliders->live; rank++) {
        uint32_t index = colliders->live_indices[rank];
        const collider_data *collider = collider_at(world, index);
        sum += collider->settings.enabled ? (uint32_t)fh_collider_digest(world, index, collider) : 0;
    }
    return sum;
}

uint32_t fh_hash_scenery(const fh_world *world) { return (uint32_t)space_of(world)->fixed_digest; }

static uint64_t hash_one_row(const fh_world *world, const sheet *s, const field_row *row) {
    return hash_rows(row, 1, s->data, s->like, ids_of(world));
}

static difference describe(const field_row *row, const unsigned char *server, const unsigned char *client) {
    difference found = {.field = row->name, .in_settings = row->scene_key != NULL};
    for (uint32_t part = 0; row->type <= FIELD_DOUBLE && part < field_length(row); part++) {
        size_t at = row->offset + (size_t)part * field_width(row->type);
        if (field_load(row->type, server + at) != field_load(row->type, client + at)) {
            found.server_value = field_number(row->type, server + at);
            found.client_value = field_number(row->type, client + at);
            break;
        }
    }
    return found;
}

static difference compare(const fh_world *world, const sheaf *server, const sheaf *client) {
    difference first = {0};
    for (uint32_t i = 0; i < server->count; i++) {
        const sheet *s = &server->sheets[i];
        for (const field_row *row = s->table->rows; row < s->table->rows + s->table->count && !s->optional; row++) {
            bool counts = !first.field || (row->scene_key && !first.in_settings);
            if (counts && hash_one_row(world, s, row) != hash_one_row(world, &client->sheets[i], row)) {
                first = describe(row, s->data, client->sheets[i].data);
            }
        }
    }
    return first;
}

difference fh_compare_mover(const fh_world *world, uint32_t index, const mover_copy *server) {
    sheaf theirs = sheaf_of_copy(server);
    sheaf ours = sheaf_in_world(world, index);
    return compare(world, &theirs, &ours);
}

difference fh_compare_collider(const fh_world *world, uint32_t index, const collider_data *server) {
    sheaf theirs = collider_sheaf(server);
    sheaf ours = collider_sheaf(collider_at(world, index));
    return compare(world, &theirs, &ours);
}
