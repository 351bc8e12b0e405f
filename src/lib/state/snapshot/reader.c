/* Reads records into structs of their own, and hands those to their layers to check and to take. */
#include "state/snapshot/reader.h"

#include <inttypes.h>

/* More than the ids in a mover's record. */
#define MOST_LOSSES 64U

typedef enum pass {
    CHECKING,
    APPLYING
} pass;

typedef struct mover_record {
    uint64_t key;
    uint32_t index; /* NO_SLOT if the world lacks it. */
    bool has_character, has_optional;
    mover_data mover;
    capsule_data capsule;
    character_data character;
    /* What it names and the world lacks. */
    uint32_t loss_count;
    fh_mismatch losses[MOST_LOSSES];
    const fh_mismatch *needed_loss;
} mover_record;

static void require_of_layer(reader *r, bool holds) { codec_require(&r->codec, holds, core_of(r->world)->error); }

static void refuse_mismatch(reader *r, fh_mismatch mismatch) {
    static const char *const WHAT[] = {[FH_MISMATCH_COLLIDER_MISSING] = "this one lacks the collider",
                                       [FH_MISMATCH_COLLIDER_EXTRA] = "only this one has the collider",
                                       [FH_MISMATCH_COLLIDER_CHANGED] =
                                           "this one has another shape, or another fixed state, for the collider",
                                       [FH_MISMATCH_MOVER_MISSING] = "this one lacks the mover",
                                       [FH_MISMATCH_MOVER_EXTRA] = "only this one has the mover",
                                       [FH_MISMATCH_MOVER_CHANGED] = "one is a character and the other only a mover,",
                                       [FH_MISMATCH_LOST_COLLIDER] = "it names a collider that this world lacks,",
                                       [FH_MISMATCH_LOST_MOVER] = "it names a mover that this world lacks,"};
    if (mismatch.kind == FH_MISMATCH_FIXED_CHANGED) {
        fh_set_error(r->world, OF_ANOTHER_WORLD ": its fixed colliders differ");
    } else {
        fh_set_error(r->world, OF_ANOTHER_WORLD ": %s with key %" PRIu64, WHAT[mismatch.kind], mismatch.key);
    }
    require_of_layer(r, false);
}

static void note_mismatch(reader *r, pass now, fh_mismatch mismatch) {
    mismatch_list *list = r->mismatches;
    if (!list && !r->codec.problem) {
        refuse_mismatch(r, mismatch);
    } else if (list && now == APPLYING) {
        if (list->count < list->capacity) {
            list->items[list->count] = mismatch;
        }
        list->count++;
    }
}

static void note_loss(void *context, const field_row *row, uint64_t key) {
    mover_record *record = context;
    fh_mismatch_kind kind = row->type == FIELD_COLLIDER ? FH_MISMATCH_LOST_COLLIDER : FH_MISMATCH_LOST_MOVER;
    uint32_t at = 0;
    while (at < record->loss_count && (record->losses[at].key != key || record->losses[at].kind != kind)) {
        at++;
    }
    if (at < MOST_LOSSES) {
        record->losses[at] = (fh_mismatch){kind, key, record->key};
        record->loss_count += at == record->loss_count;
        record->needed_loss = row->needed ? &record->losses[at] : record->needed_loss;
    }
}

static void read_mover(reader *r, mover_record *record, bool in_world) {
    codec *c = &r->codec;
    record->key = fh_code_key(c, 0);
    record->index = fh_slots_find(&space_of(r->world)->capsule_slots, record->key);
    record->has_character = false;
    record->has_optional = true;
    record->loss_count = 0;
    record->needed_loss = NULL;
    memset(&record->mover, 0, sizeof record->mover);
    if (record->index != NO_SLOT && has_character(r->world, record->index)) {
        record->character = characters_of(r->world)->characters[record->index];
    } else {
        memset(&record->character, 0, sizeof record->character);
    }
    char *owners[] = {[OF_MOVER] = (char *)&record->mover,
                      [OF_CAPSULE] = (char *)&record->capsule,
                      [OF_CHARACTER] = (char *)&record->character};
    /* No row is as old as version 0, so this reads nothing and gives the baselines. */
    codec absent = {.in = c->in};
    c->lost = note_loss;
    c->lost_context = record;
    for (uint32_t i = 0; i < MOVER_PART_COUNT; i++) {
        const record_part *part = &fh_mover_parts[i];
        if (i == FIRST_CHARACTER_PART) {
            record->has_character = fh_code_bool(c, false);
        } else if (i == FIRST_OPTIONAL_PART) {
            record->has_optional = c->version == 1 ? in_world : fh_code_bool(c, false);
        }
        char *data = owners[part->owner] + part->offset;
        if (record->has_character || part->owner != OF_CHARACTER) {
            part->table->read(record->has_optional ? c : &absent, data, like_of(part, &record->mover, data));
        }
    }
    c->lost = NULL;
    c->lost_context = NULL;
    fh_migrate_mover(c->version, &record->mover, &record->character);
}

static void check_mover(reader *r, const mover_record *record) {
    if (record->needed_loss) {
        note_mismatch(r, CHECKING, *record->needed_loss);
    }
    if (!r->codec.problem) {
        require_of_layer(
            r, fh_mover_check_state(r->world, &record->mover, record->has_optional ? &record->capsule : NULL) &&
                   (!record->has_character || fh_character_check_state(r->world, &record->character)));
    }
}

static void apply_mover(reader *r, const mover_record *record) {
    fh_mover_set_state(r->world, record->index, &record->mover, record->has_optional ? &record->capsule : NULL);
    if (record->has_character) {
        fh_character_set_state(r->world, record->index, &record->character);
    }
    for (uint32_t i = 0; r->mismatches && i < record->loss_count; i++) {
        note_mismatch(r, APPLYING, record->losses[i]);
    }
}

static void require_end(reader *r) { codec_require(&r->codec, r->codec.at == r->codec.size, "it has bytes left over"); }

void fh_read_one_mover(reader *r, uint32_t index) {
    mover_record record;
    read_mover(r, &record, false);
    require_end(r);
    codec_require(&r->codec, record.index == index, "it is of a mover with another key");
    codec_require(&r->codec, record.has_character == has_character(r->world, index),
                  "one is a character and the other only a mover");
    check_mover(r, &record);
    if (!r->codec.problem) {
        apply_mover(r, &record);
    }
}

static void meet_once(reader *r, slot_table *slots, uint32_t index) {
    codec_require(&r->codec, !slot_is_marked(slots, index), "it names something twice");
    mark_slot(slots, index);
}

static void pass_mover(reader *r, pass now) {
    mover_record record;
    read_mover(r, &record, true);
    if (record.index == NO_SLOT) {
        note_mismatch(r, now, (fh_mismatch){FH_MISMATCH_MOVER_MISSING, record.key, 0});
        return;
    }
    meet_once(r, &space_of(r->world)->capsule_slots, record.index);
    if (record.has_character != has_character(r->world, record.index)) {
        note_mismatch(r, now, (fh_mismatch){FH_MISMATCH_MOVER_CHANGED, record.key, 0});
    } else if (now == CHECKING) {
        check_mover(r, &record);
    } else {
        apply_mover(r, &record);
    }
}

/* A collider that is fixed here may not have been where the snapshot was taken. Then its digest is returned. */
static uint64_t pass_collider(reader *r, pass now) {
    codec *c = &r->codec;
    fh_world *world = r->world;
    uint64_t key = fh_code_key(c, 0);
    uint64_t outline = c->version > 1 ? fh_code_whole(c, 0) : 0;
    collider_data state = {0};
    for (const record_part *part = fh_collider_parts; part < fh_collider_parts + COLLIDER_PART_COUNT; part++) {
        part->table->read(c, (char *)&state + part->offset, (char *)&state + part->offset);
    }
    uint32_t index = fh_slots_find(&space_of(world)->collider_slots, key);
    if (index == NO_SLOT) {
        note_mismatch(r, now, (fh_mismatch){FH_MISMATCH_COLLIDER_MISSING, key, 0});
        return 0;
    }
    meet_once(r, &space_of(world)->collider_slots, index);
    bool fits = c->version == 1 || outline == fh_collider_outline(world, index);
    uint64_t digest = 0;
    if (is_fixed(world, index)) {
        state.has_target = state.has_target && !same_pose(&state.target, &state.now);
        digest = fh_collider_digest(world, index, collider_at(world, index));
        fits = fits && !state.moved && digest == fh_collider_digest(world, index, &state);
    } else if (fits && now == APPLYING) {
        fh_collider_set_state(world, index, &state);
    } else if (fits && !c->problem) {
        fh_result result = fh_collider_prepare_state(world, index, &state);
        r->out_of_memory = result == FH_ERROR_OUT_OF_MEMORY;
        require_of_layer(r, result == FH_OK);
    }
    if (!fits) {
        note_mismatch(r, now, (fh_mismatch){FH_MISMATCH_COLLIDER_CHANGED, key, 0});
    }
    return digest;
}

static void note_extras(reader *r, pass now, const slot_table *slots, fh_mismatch_kind kind) {
    for (uint32_t rank = slots->pinned; rank < slots->live; rank++) {
        uint32_t index = slots->live_indices[rank];
        if (!slot_is_marked(slots, index)) {
            note_mismatch(r, now, (fh_mismatch){kind, slots->slots[index].key, 0});
        }
    }
}

static void pass_world(reader *r, pass now) {
    slot_table *colliders = &space_of(r->world)->collider_slots;
    slot_table *movers = &space_of(r->world)->capsule_slots;
    fh_slots_clear_marks(colliders);
    fh_slots_clear_marks(movers);
    world_record record = {0};
    fh_code_world(&r->codec, r->world, &record);
    for (uint32_t i = 0; i < record.collider_count && !r->codec.problem; i++) {
        record.fixed_digest += pass_collider(r, now);
    }
    note_extras(r, now, colliders, FH_MISMATCH_COLLIDER_EXTRA);
    if (record.fixed_digest != space_of(r->world)->fixed_digest) {
        note_mismatch(r, now, (fh_mismatch){FH_MISMATCH_FIXED_CHANGED, 0, 0});
    }
    for (uint32_t i = 0; i < record.mover_count && !r->codec.problem; i++) {
        pass_mover(r, now);
    }
    note_extras(r, now, movers, FH_MISMATCH_MOVER_EXTRA);
    require_end(r);
    if (now == APPLYING) {
        fh_space_set_state(r->world, &record.space);
    }
}

/* It is read twice, since there is no memory to keep it in between. */
void fh_read_world(reader *r) {
    codec start = r->codec;
    pass_world(r, CHECKING);
    if (!r->codec.problem) {
        r->codec = start;
        pass_world(r, APPLYING);
    }
}
