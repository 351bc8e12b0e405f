/* A level's head and its colliders. One function both reads and writes each, so the two cannot differ. */
#include "level/format.h"

#define ENDS_EARLY "it ends early"

const uint8_t *fh_level_take(codec *c, uint64_t count, size_t item_size) {
    codec_require(c, count <= (c->size - c->at) / item_size, ENDS_EARLY);
    if (c->problem) {
        return NULL;
    }
    const uint8_t *items = c->in + c->at;
    c->at += (size_t)count * item_size;
    return items;
}

uint8_t *fh_level_room(codec *c, size_t count, size_t item_size) {
    uint8_t *items = c->out ? c->out + c->at : NULL;
    c->at += count * item_size;
    return items;
}

uint32_t fh_level_code_word(codec *c, uint32_t word) {
    if (c->in) {
        const uint8_t *from = fh_level_take(c, 1, LEVEL_WORD);
        return from ? word_at(from) : 0;
    }
    uint8_t *to = fh_level_room(c, 1, LEVEL_WORD);
    if (to) {
        put_word(to, word);
    }
    return word;
}

uint64_t fh_level_code_wide(codec *c, uint64_t wide) {
    uint64_t low = fh_level_code_word(c, (uint32_t)wide);
    return low | (uint64_t)fh_level_code_word(c, (uint32_t)(wide >> 32)) << 32;
}

float fh_level_code_float(codec *c, float number) {
    unsigned char *at = (unsigned char *)&number;
    field_store(FIELD_FLOAT, at, fh_level_code_word(c, (uint32_t)field_load(FIELD_FLOAT, at)));
    return number;
}

static double code_double(codec *c, double number) {
    unsigned char *at = (unsigned char *)&number;
    field_store(FIELD_DOUBLE, at, fh_level_code_wide(c, field_load(FIELD_DOUBLE, at)));
    return number;
}

/* With its closing zero, so that a reader can point at it. */
static const char *code_text(codec *c, const char *text) {
    if (c->in) {
        const uint8_t *start = c->in + c->at;
        const uint8_t *end = memchr(start, 0, c->size - c->at);
        codec_require(c, end != NULL, ENDS_EARLY);
        return end && fh_level_take(c, (size_t)(end - start) + 1, 1) ? (const char *)start : "";
    }
    size_t size = strlen(text) + 1;
    uint8_t *to = fh_level_room(c, size, 1);
    if (to) {
        memcpy(to, text, size);
    }
    return text;
}

uint32_t fh_level_settings_version(void) {
    uint32_t version = 0;
    for (uint32_t i = 0; i < fh_collider_settings_fields.count; i++) {
        const field_row *row = &fh_collider_settings_fields.rows[i];
        version = row->since > version ? row->since : version;
    }
    return version;
}

void fh_level_code_head(codec *c, level_head *head) {
    uint32_t mark = word_at((const uint8_t *)LEVEL_MARK);
    if (fh_level_code_word(c, mark) != mark) {
        c->problem = "it is not a baked level";
    }
    head->info.version = fh_level_code_word(c, head->info.version);
    head->settings_version = fh_level_code_word(c, head->settings_version);
    codec_require(c, head->info.version <= FH_LEVEL_VERSION && head->settings_version <= fh_level_settings_version(),
                  "it is of a later version than this release reads");
    codec_require(c, head->info.version > 0 && head->settings_version > 0, "it has no version");
    head->size = fh_level_code_wide(c, head->size);
    head->info.id = fh_level_code_wide(c, head->info.id);
    head->automatic_keys = fh_level_code_wide(c, head->automatic_keys);
    head->info.shape_count = fh_level_code_word(c, head->info.shape_count);
    head->info.collider_count = fh_level_code_word(c, head->info.collider_count);
    head->info.name = code_text(c, head->info.name);
    c->version = head->settings_version;
}

void fh_level_code_collider(codec *c, collider_record *record) {
    fh_collider_def *def = &record->def;
    def->key = fh_level_code_wide(c, def->key);
    record->shape = fh_level_code_word(c, record->shape);
    def->position.x = code_double(c, def->position.x);
    def->position.y = code_double(c, def->position.y);
    def->position.z = code_double(c, def->position.z);
    def->rotation.x = fh_level_code_float(c, def->rotation.x);
    def->rotation.y = fh_level_code_float(c, def->rotation.y);
    def->rotation.z = fh_level_code_float(c, def->rotation.z);
    def->rotation.w = fh_level_code_float(c, def->rotation.w);
    record->name = code_text(c, record->name);
    c->mask = 0;
    def->fixed = fh_code_bool(c, def->fixed);
    if (c->in) {
        fh_collider_settings_fields.read(c, &def->settings, &def->settings);
    } else {
        fh_collider_settings_fields.write(c, &def->settings, &def->settings);
    }
}
