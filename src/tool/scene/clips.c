/* Which of a model's clips plays in each animation state. */
#include "scene/parse.h"

#include "io/values.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define MOST_WORDS 4
#define SHORTEST_CLIP 0.001F /* s. Anything shorter is a pose, and has no time of its own. */
#define LONGEST_CLIP 1000.0F /* s */

struct clip_role {
    const char *clip_key, *time_key;
    size_t time_offset;            /* In fh_animation_settings. */
    const char *words[MOST_WORDS]; /* What its name may have in it, best first. */
    fh_animation stand_in;         /* Comes earlier in this table. */
};

#define TIME(field) #field, offsetof(fh_animation_settings, field)

static const struct clip_role ROLES[SCENE_CLIP_COUNT] = {
    {"clip_idle", TIME(idle_time), {"idle", "stand", "rest", "breath"}, FH_ANIMATION_IDLE},
    {"clip_run", TIME(run_time), {"run", "jog", "walk", "sprint"}, FH_ANIMATION_IDLE},
    {"clip_jump", TIME(jump_time), {"jumpstart", "jumpup", "jump", "leap"}, FH_ANIMATION_IDLE},
    {"clip_fall", TIME(fall_time), {"fall", "jumpidle", "jumploop", "inair"}, FH_ANIMATION_JUMP},
    {"clip_crouch", TIME(crouch_time), {"crouchidle", "crouchingidle", "crouch", "duck"}, FH_ANIMATION_IDLE},
    {"clip_sneak", TIME(sneak_time), {"sneak", "crouchwalk", "crouchedwalk", "crawl"}, FH_ANIMATION_RUN},
    {"clip_climb", TIME(climb_time), {"climbladder", "ladder", "climbup", "climb"}, FH_ANIMATION_RUN},
    {"clip_swim", TIME(swim_time), {"swim", "tread", "paddle", "float"}, FH_ANIMATION_RUN},
    {"clip_fly", TIME(fly_time), {"fly", "flight", "glide", "hover"}, FH_ANIMATION_FALL},
    {"clip_mantle", TIME(mantle_time), {"mantle", "ledgeclimb", "pullup", "vault"}, FH_ANIMATION_CLIMB},
    {"clip_hang", TIME(hang_time), {"hangidle", "hangingidle", "ledgegrab", "hang"}, FH_ANIMATION_FALL},
    {"clip_shimmy", TIME(shimmy_time), {"shimmy", "hangmove", "ledgemove", "traverse"}, FH_ANIMATION_HANG},
    {"clip_wall_jump", TIME(wall_jump_time), {"walljump", "wallkick", "wallleap", "wallbounce"}, FH_ANIMATION_JUMP},
    {"clip_wall_slide",
     TIME(wall_slide_time),
     {"wallslide", "wallsliding", "wallcling", "wallgrab"},
     FH_ANIMATION_FALL},
    {"clip_wall_run", TIME(wall_run_time), {"wallrun", "wallride", "wallwalk", "wallsprint"}, FH_ANIMATION_RUN},
    {"clip_slide", TIME(slide_time), {"groundslide", "runningslide", "slide", "sliding"}, FH_ANIMATION_CROUCH},
};

const char *scene_clip_name(fh_animation animation) { return ROLES[animation].clip_key + strlen("clip_"); }

/* Exporters put the armature first, as in "Armature|Run". */
static const char *own_name(const struct model_clip *clip) {
    const char *bar = strrchr(clip->name, '|');
    return bar ? bar + 1 : clip->name;
}

static bool is_letter(char letter) { return isalpha((unsigned char)letter) != 0; }

/* Whether a word of the name begins with these letters. Case and what stands between words do not matter. */
static bool has_word(const char *name, const char *word) {
    for (const char *start = name; *start; start++) {
        bool capital = isupper((unsigned char)*start) && start > name && islower((unsigned char)start[-1]);
        if (!is_letter(*start) || (start > name && is_letter(start[-1]) && !capital)) {
            continue;
        }
        const char *wanted = word;
        for (const char *at = start; *wanted && *at && (!is_letter(*at) || tolower((unsigned char)*at) == *wanted);
             at++) {
            wanted += is_letter(*at);
        }
        if (!*wanted) {
            return true;
        }
    }
    return false;
}

/* Of the names with the best word, the shortest is the plainest: "Idle" before "2H_Melee_Idle". */
static int find_by_role(const struct model *model, const struct clip_role *role) {
    int best = MODEL_NONE;
    for (size_t word = 0; word < MOST_WORDS && best == MODEL_NONE; word++) {
        for (size_t i = 0; i < model->clips.count; i++) {
            const char *name = own_name(&model->clips.items[i]);
            if (has_word(name, role->words[word]) &&
                (best == MODEL_NONE || strlen(name) < strlen(own_name(&model->clips.items[best])))) {
                best = (int)i;
            }
        }
    }
    return best;
}

static int find_given(const struct model *model, const char *given, struct place place, struct report *report) {
    struct suggestion suggestion = {.word = given};
    for (size_t i = 0; i < model->clips.count; i++) {
        const struct model_clip *clip = &model->clips.items[i];
        if (strcasecmp(clip->name, given) == 0 || strcasecmp(own_name(clip), given) == 0) {
            return (int)i;
        }
        suggestion_offer(&suggestion, own_name(clip));
    }
    double index = 0;
    if (parse_number(given, &index) && index >= 0 && index < (double)model->clips.count && index == floor(index)) {
        return (int)index;
    }
    report_warning(report, place, "the model has no clip \"%.60s\" among its %zu, so another stands in%s", given,
                   model->clips.count, suggestion.hint);
    return MODEL_NONE;
}

void scene_choose_clips(const struct scene *scene, const struct scene_character *character, const struct model *model,
                        int clips[SCENE_CLIP_COUNT], struct report *report) {
    struct place model_place = scene_place(scene, &character->section, "model");
    if (model->clips.count == 0) {
        report_warning(report, model_place, "the model has no clips, so it keeps its rest pose");
    }
    for (size_t i = 0; i < SCENE_CLIP_COUNT; i++) {
        const struct clip_role *role = &ROLES[i];
        const char *given = character->clip_names[i];
        clips[i] = MODEL_NONE;
        if (model->clips.count == 0) {
            continue;
        }
        if (given) {
            clips[i] = find_given(model, given, scene_place(scene, &character->section, role->clip_key), report);
        }
        if (clips[i] == MODEL_NONE) {
            clips[i] = find_by_role(model, role);
        }
        if (clips[i] == MODEL_NONE) {
            clips[i] = clips[role->stand_in];
            /* Most models have none of the later clips, and most scenes never call for them. */
            if (!given && i <= FH_ANIMATION_FALL) {
                report_warning(report, model_place,
                               "no clip's name fits %s, so %.60s stands in; set that key to choose", role->clip_key,
                               clips[i] == MODEL_NONE ? "the rest pose" : model->clips.items[clips[i]].name);
            }
        }
    }
}

void clips_adopt(const struct scene *scene, struct scene_character *character, struct report *report) {
    scene_choose_clips(scene, character, character->model, character->clips, report);
    for (size_t i = 0; i < SCENE_CLIP_COUNT; i++) {
        if (character->clips[i] == MODEL_NONE || scene_gives(&character->section, ROLES[i].time_key)) {
            continue;
        }
        float duration = fminf(character->model->clips.items[character->clips[i]].duration, LONGEST_CLIP);
        if (duration >= SHORTEST_CLIP) {
            memcpy((char *)&character->def.settings.animation + ROLES[i].time_offset, &duration, sizeof duration);
        }
    }
}
