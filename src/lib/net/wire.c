#include "net/wire.h"

#include "character/character.h"
#include "foothold/level.h"
#include "foothold/snapshot.h"

#define MALFORMED "it is malformed"
#define WINDOW_SIZE 64U
#define LOSS_GAIN 0.01F      /* for each packet */
#define ROUND_TRIP_GAIN 0.1F /* for each measurement */
#define MOST_COUNTED_LOSSES 1000U
#define LATEST_TIME (1ULL << 48) /* ms, or bytes of a stream: no sum of them overflows, and a double holds them. */

packet_order fh_window_note(packet_window *window, uint32_t sequence, fh_net_stats *stats) {
    if (sequence > window->newest) {
        uint32_t ahead = sequence - window->newest;
        for (uint32_t lost = min_whole(ahead - 1, MOST_COUNTED_LOSSES); lost > 0; lost--) {
            stats->loss += (1 - stats->loss) * LOSS_GAIN;
        }
        stats->loss -= stats->loss * LOSS_GAIN;
        window->arrived = (ahead < WINDOW_SIZE ? window->arrived << ahead : 0) | 1;
        window->newest = sequence;
        return PACKET_NEWEST;
    }
    uint32_t behind = window->newest - sequence;
    if (behind >= WINDOW_SIZE) {
        return PACKET_OVERTAKEN;
    }
    if (window->arrived >> behind & 1) {
        return PACKET_REPEATED;
    }
    window->arrived |= 1ULL << behind;
    stats->loss = max_float(stats->loss - LOSS_GAIN, 0);
    return PACKET_OVERTAKEN;
}

void fh_note_round_trip(fh_net_stats *stats, double seconds) {
    float measured = (float)max_double(seconds, 0);
    stats->round_trip += (measured - stats->round_trip) * (stats->round_trip > 0 ? ROUND_TRIP_GAIN : 1);
}

bool fh_identify(fh_world *world, const char *level, identity *made) {
    size_t length = level ? strlen(level) : 0;
    if (!fh_check_range(world, "the length of level", (double)length, 0, FH_MAX_LEVEL_NAME)) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)level[i] < ' ') {
            fh_set_error(world, "level: its name has a control character");
            return false;
        }
    }
    *made = (identity){.colliders = fh_level_id(world)};
    memcpy(made->level, level ? level : "", length + 1);
    memcpy(made->release, fh_version(), strlen(fh_version()) + 1);
    for (uint32_t i = 0; i < characters_of(world)->mode_count; i++) {
        const fh_mode_def *mode = &characters_of(world)->modes[i].def;
        made->modes = digest_word(digest_word(made->modes, mode->key), 2ULL * mode->state_size + mode->yields);
    }
    return true;
}

bool fh_same_identity(const identity *a, const identity *b) {
    return strcmp(a->release, b->release) == 0 && strcmp(a->level, b->level) == 0 && a->colliders == b->colliders &&
           a->modes == b->modes;
}

codec fh_wire_writer(const fh_world *world, uint8_t *bytes, size_t capacity) {
    return (codec){
        .out = bytes, .size = capacity, .version = FH_SNAPSHOT_VERSION, .most_items = UINT32_MAX, .ids = ids_of(world)};
}

codec fh_wire_reader(const fh_world *world, const uint8_t *bytes, size_t size) {
    return (codec){.in = bytes, .size = size, .version = FH_SNAPSHOT_VERSION, .ids = ids_of(world)};
}

codec fh_packet_begin(packet_kind kind, uint8_t *bytes, size_t capacity) {
    bytes[0] = (uint8_t)kind;
    return (codec){.out = bytes, .size = capacity - PACKET_CHECKSUM_SIZE, .at = 1};
}

size_t fh_packet_seal(codec *c) {
    if (c->at > c->size) {
        return 0;
    }
    uint64_t checksum = fh_checksum(c->out, c->at);
    for (size_t i = 0; i < PACKET_CHECKSUM_SIZE; i++) {
        c->out[c->at + i] = (uint8_t)(checksum >> 8 * i);
    }
    return c->at + PACKET_CHECKSUM_SIZE;
}

bool fh_packet_open(const uint8_t *bytes, size_t size, codec *c) {
    if (size <= PACKET_CHECKSUM_SIZE || size > FH_MAX_PACKET_SIZE) {
        return false;
    }
    *c = (codec){.in = bytes, .size = size - PACKET_CHECKSUM_SIZE, .at = 1};
    uint64_t checksum = fh_checksum(bytes, c->size);
    for (size_t i = 0; i < PACKET_CHECKSUM_SIZE; i++) {
        if (bytes[c->size + i] != (uint8_t)(checksum >> 8 * i)) {
            return false;
        }
    }
    return true;
}

static uint64_t code_bounded(codec *c, uint64_t value, uint64_t most) {
    value = fh_code_whole(c, value);
    codec_require(c, value <= most, MALFORMED);
    return value <= most ? value : 0;
}

uint32_t fh_code_up_to(codec *c, uint32_t value, uint32_t most) { return (uint32_t)code_bounded(c, value, most); }

uint32_t fh_code_bits(codec *c, uint32_t value, uint32_t count) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        bits |= code_bit(c, c->in != NULL, value >> i & 1) ? 1U << i : 0;
    }
    return bits;
}

/* Whether it differs; then the sign, and the size in Elias's gamma code: its length in unary, and its lower bits. */
uint32_t fh_code_change(codec *c, uint32_t value, uint32_t from) {
    const uint32_t top_bit = 31;
    bool reads = c->in != NULL;
    if (!code_bit(c, reads, value != from)) {
        return from;
    }
    bool falls = code_bit(c, reads, (value - from) >> top_bit);
    uint32_t size = falls ? from - value : value - from;
    uint32_t length = 0;
    while (length < top_bit && code_bit(c, reads, size >> length > 1)) {
        length++;
    }
    size = 1U << length | fh_code_bits(c, size, length);
    return falls ? from - size : from + size;
}

const uint8_t *fh_code_blob(codec *c, const uint8_t *bytes, uint32_t *size) {
    *size = fh_code_up_to(c, *size, MOST_BACKLOG);
    bool fits = c->at + *size <= c->size;
    if (c->in) {
        codec_require(c, fits, MALFORMED);
        *size = fits ? *size : 0;
        bytes = c->in + c->at;
    } else if (fits && *size > 0) {
        memcpy(c->out + c->at, bytes, *size);
    }
    c->at += *size;
    return bytes;
}

/* It goes into a message, so control characters are refused. */
static void code_text(codec *c, char *text, uint32_t longest) {
    uint32_t length = c->in ? 0 : (uint32_t)strlen(text);
    const uint8_t *bytes = fh_code_blob(c, (const uint8_t *)text, &length);
    codec_require(c, length <= longest, MALFORMED);
    if (c->in) {
        length = min_whole(length, longest);
        memcpy(text, bytes, length);
        text[length] = '\0';
    }
    for (uint32_t i = 0; i < length; i++) {
        codec_require(c, bytes[i] >= ' ', MALFORMED);
    }
}

static void code_identity(codec *c, identity *who) {
    code_text(c, who->release, LONGEST_RELEASE);
    code_text(c, who->level, FH_MAX_LEVEL_NAME);
    who->colliders = fh_code_whole(c, who->colliders);
    who->modes = fh_code_whole(c, who->modes);
}

static void code_arrival(codec *c, arrival *a) {
    a->sent_at = code_bounded(c, a->sent_at, LATEST_TIME);
    a->tick = fh_code_up_to(c, a->tick, LAST_TICK);
}

static float code_measure(codec *c, float value, float most) {
    value = fh_code_float(c, value);
    codec_require(c, value >= 0 && value <= most, MALFORMED);
    return value;
}

void fh_code_hello(codec *c, identity *client, uint64_t *sent_at) {
    code_identity(c, client);
    *sent_at = code_bounded(c, *sent_at, LATEST_TIME);
}

void fh_code_answer(codec *c, answer *a) {
    code_identity(c, &a->server);
    a->session = fh_code_bits(c, a->session, 32);
    if (a->session == 0) {
        return;
    }
    terms *t = &a->terms;
    t->tick_rate = fh_code_up_to(c, t->tick_rate, HIGHEST_TICK_RATE);
    t->snapshot_ticks = fh_code_up_to(c, t->snapshot_ticks, t->tick_rate);
    t->packet_size = fh_code_up_to(c, t->packet_size, FH_MAX_PACKET_SIZE);
    t->timeout = code_measure(c, t->timeout, LONGEST_TIMEOUT);
    t->near_distance = code_measure(c, t->near_distance, (float)FH_MAX_EXTENT);
    t->rewind_time = code_measure(c, t->rewind_time, LONGEST_REWIND);
    codec_require(c, t->tick_rate >= LOWEST_TICK_RATE && t->packet_size >= FH_MIN_PACKET_SIZE, MALFORMED);
    code_arrival(c, &a->hello);
}

void fh_code_inputs_head(codec *c, inputs_head *head) {
    head->session = fh_code_bits(c, head->session, 32);
    head->sequence = fh_code_up_to(c, head->sequence, UINT32_MAX);
    head->sent_at = code_bounded(c, head->sent_at, LATEST_TIME);
    head->acknowledged = code_bounded(c, head->acknowledged, LATEST_TIME);
    head->has_gap = fh_code_bool(c, head->has_gap);
    head->heard_tick = fh_code_up_to(c, head->heard_tick, LAST_TICK);
    head->held = fh_code_up_to(c, head->held, UINT32_MAX);
    head->desync_tick = fh_code_up_to(c, head->desync_tick, LAST_TICK);
    head->corrections = fh_code_up_to(c, head->corrections, UINT32_MAX);
    head->first_tick = fh_code_change(c, head->first_tick, head->heard_tick);
    head->count = fh_code_up_to(c, head->count, UINT8_MAX);
    codec_require(c, head->first_tick <= LAST_TICK, MALFORMED);
}

static void code_arrival_near(codec *c, arrival *a, uint64_t sent_at, uint32_t tick) {
    a->sent_at = sent_at - code_bounded(c, sent_at - a->sent_at, sent_at);
    a->tick = fh_code_change(c, a->tick, tick);
}

void fh_code_snapshot_head(codec *c, snapshot_head *head) {
    head->session = fh_code_bits(c, head->session, 32);
    head->sequence = fh_code_up_to(c, head->sequence, UINT32_MAX);
    head->tick = fh_code_up_to(c, head->tick, LAST_TICK);
    head->newest_input = fh_code_change(c, head->newest_input, head->tick);
    head->missed_inputs = fh_code_up_to(c, head->missed_inputs, UINT32_MAX);
    head->has_arrivals = fh_code_bool(c, head->has_arrivals);
    if (head->has_arrivals) {
        head->newest.sent_at = code_bounded(c, head->newest.sent_at, LATEST_TIME);
        head->newest.tick = fh_code_change(c, head->newest.tick, head->tick);
        code_arrival_near(c, &head->slowest, head->newest.sent_at, head->tick);
        head->caught_up = min_whole(fh_code_change(c, head->caught_up, 0), MOST_CAUGHT_UP);
    }
    head->offset = code_bounded(c, head->offset, LATEST_TIME);
}
