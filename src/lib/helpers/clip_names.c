/* Which of a model's clips plays in each animation state. */
#include "foothold/names.h"

#include "helpers/letters.h"

#include <string.h>

#define WORDS_PER_STATE 4

typedef struct clip_words {
    const char *words[WORDS_PER_STATE]; /* What its name may have in it, best first. */
    fh_animation stand_in;              /* Comes earlier in this table. */
} clip_words;

static const clip_words CLIP_WORDS[FH_ANIMATION_COUNT] = {
    [FH_ANIMATION_IDLE] = {{"idle", "stand", "rest", "breath"}, FH_ANIMATION_IDLE},
    [FH_ANIMATION_RUN] = {{"run", "jog", "walk", "sprint"}, FH_ANIMATION_IDLE},
    [FH_ANIMATION_JUMP] = {{"jumpstart", "jumpup", "jump", "leap"}, FH_ANIMATION_IDLE},
    [FH_ANIMATION_FALL] = {{"fall", "jumpidle", "jumploop", "inair"}, FH_ANIMATION_JUMP},
    [FH_ANIMATION_CROUCH] = {{"crouchidle", "crouchingidle", "crouch", "duck"}, FH_ANIMATION_IDLE},
    [FH_ANIMATION_SNEAK] = {{"sneak", "crouchwalk", "crouchedwalk", "crawl"}, FH_ANIMATION_RUN},
    [FH_ANIMATION_CLIMB] = {{"climbladder", "ladder", "climbup", "climb"}, FH_ANIMATION_RUN},
    [FH_ANIMATION_SWIM] = {{"swim", "tread", "paddle", "float"}, FH_ANIMATION_RUN},
    [FH_ANIMATION_FLY] = {{"fly", "flight", "glide", "hover"}, FH_ANIMATION_FALL},
    [FH_ANIMATION_MANTLE] = {{"mantle", "ledgeclimb", "pullup", "vault"}, FH_ANIMATION_CLIMB},
    [FH_ANIMATION_HANG] = {{"hangidle", "hangingidle", "ledgegrab", "hang"}, FH_ANIMATION_FALL},
    [FH_ANIMATION_SHIMMY] = {{"shimmy", "hangmove", "ledgemove", "traverse"}, FH_ANIMATION_HANG},
    [FH_ANIMATION_WALL_JUMP] = {{"walljump", "wallkick", "wallleap", "wallbounce"}, FH_ANIMATION_JUMP},
    [FH_ANIMATION_WALL_SLIDE] = {{"wallslide", "wallsliding", "wallcling", "wallgrab"}, FH_ANIMATION_FALL},
    [FH_ANIMATION_WALL_RUN] = {{"wallrun", "wallride", "wallwalk", "wallsprint"}, FH_ANIMATION_RUN},
    [FH_ANIMATION_SLIDE] = {{"groundslide", "runningslide", "slide", "sliding"}, FH_ANIMATION_CROUCH},
};

/* Exporters put the armature first, as in "Armature|Run". */
static const char *own_name(const char *name) {
    const char *bar = name ? strrchr(name, '|') : NULL;
    return bar ? bar + 1 : name ? name : "";
}

/* Where these letters end, if the text begins with them. Case and what stands between words do not matter. */
static const char *after_letters(const char *text, const char *letters) {
    for (; *letters && *text && (!is_letter(*text) || small_letter(*text) == *letters); text++) {
        letters += is_letter(*text);
    }
    return *letters ? NULL : text;
}

/* Whether a word of the name begins with `lead` and then `word`. */
static bool has_word(const char *name, const char *lead, const char *word) {
    for (const char *start = name; *start; start++) {
        bool begins_word = start == name || !is_letter(start[-1]) || (is_capital(*start) && is_small_letter(start[-1]));
        const char *rest = begins_word && is_letter(*start) ? after_letters(start, lead) : NULL;
        if (rest && after_letters(rest, word)) {
            return true;
        }
    }
    return false;
}

/* Of the names with the best word, the shortest is the plainest: "Idle" before "2H_Melee_Idle". "WallRun" is no run. */
static uint32_t find_by_words(const char *const *names, uint32_t count, const clip_words *state) {
    uint32_t best = FH_NO_INDEX;
    for (int word = 0; word < WORDS_PER_STATE && best == FH_NO_INDEX; word++) {
        for (uint32_t i = 0; i < count; i++) {
            const char *name = own_name(names[i]);
            if (has_word(name, "", state->words[word]) && !has_word(name, "wall", state->words[word]) &&
                (best == FH_NO_INDEX || strlen(name) < strlen(own_name(names[best])))) {
                best = i;
            }
        }
    }
    return best;
}

static bool same_name(const char *a, const char *b, bool exact_case) {
    return exact_case ? strcmp(a, b) == 0 : strlen(a) == strlen(b) && begins_in_any_case(a, b);
}

uint32_t fh_clip_find(const char *const *names, uint32_t count, const char *name) {
    for (int exact_case = 1; names && name && exact_case >= 0; exact_case--) {
        for (uint32_t i = 0; i < count; i++) {
            if (names[i] &&
                (same_name(names[i], name, exact_case) || same_name(own_name(names[i]), name, exact_case))) {
                return i;
            }
        }
    }
    return FH_NO_INDEX;
}

fh_result fh_clips_choose(const char *const *names, uint32_t count, uint32_t *clips, uint32_t *unmatched) {
    if (!clips || (!names && count > 0)) {
        return FH_ERROR_NULL;
    }
    for (uint32_t state = 0; state < FH_ANIMATION_COUNT; state++) {
        if (clips[state] >= count && clips[state] != FH_NO_INDEX) {
            return FH_ERROR_INVALID;
        }
    }
    uint32_t missing = 0;
    for (uint32_t state = 0; state < FH_ANIMATION_COUNT; state++) {
        if (clips[state] == FH_NO_INDEX) {
            clips[state] = find_by_words(names, count, &CLIP_WORDS[state]);
        }
        if (clips[state] == FH_NO_INDEX) {
            clips[state] = clips[CLIP_WORDS[state].stand_in];
            missing |= 1U << state;
        }
    }
    if (unmatched) {
        *unmatched = missing;
    }
    return FH_OK;
}
