/* Which of a model's clips plays in each animation state. */
#include "scene/parse.h"

#include "io/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SHORTEST_CLIP 0.001F /* s. Anything shorter is a pose, and has no time of its own. */
#define LONGEST_CLIP 1000.0F /* s */

struct clip_role {
    const char *clip_key, *time_key;
    size_t time_offset; /* In fh_animation_settings. */
};

#define ROLE(state)                                                                                                    \
    { "clip_" #state, #state "_time", offsetof(fh_animation_settings, state##_time) }

static const struct clip_role ROLES[SCENE_CLIP_COUNT] = {
    ROLE(idle), ROLE(run),    ROLE(jump), ROLE(fall),   ROLE(crouch),    ROLE(sneak),      ROLE(climb),    ROLE(swim),
    ROLE(fly),  ROLE(mantle), ROLE(hang), ROLE(shimmy), ROLE(wall_jump), ROLE(wall_slide), ROLE(wall_run), ROLE(slide)};

const char *scene_clip_name(fh_animation animation) { return ROLES[animation].clip_key + strlen("clip_"); }

static uint32_t find_given(const char *const *names, uint32_t count, const char *given, struct place place,
                           struct report *report) {
    uint32_t found = fh_clip_find(names, count, given);
    if (found != FH_NO_INDEX) {
        return found;
    }
    double index = 0;
    if (parse_number(given, &index) && index >= 0 && index < count && index == floor(index)) {
        return (uint32_t)index;
    }
    struct suggestion suggestion = {.word = given};
    for (uint32_t i = 0; i < count; i++) {
        const char *bar = strrchr(names[i], '|');
        suggestion_offer(&suggestion, bar ? bar + 1 : names[i]);
    }
    report_warning(report, place, "the model has no clip \"%.60s\" among its %u, so another stands in%s", given, count,
                   suggestion.hint);
    return FH_NO_INDEX;
}

static void choose_among(const struct scene *scene, const struct scene_character *character, const char *const *names,
                         uint32_t count, int clips[SCENE_CLIP_COUNT], struct report *report) {
    uint32_t chosen[SCENE_CLIP_COUNT];
    for (size_t i = 0; i < SCENE_CLIP_COUNT; i++) {
        const char *given = character->clip_names[i];
        struct place place = scene_place(scene, &character->section, ROLES[i].clip_key);
        chosen[i] = given ? find_given(names, count, given, place, report) : FH_NO_INDEX;
    }
    uint32_t unmatched = 0;
    fh_clips_choose(names, count, chosen, &unmatched);
    for (size_t i = 0; i < SCENE_CLIP_COUNT; i++) {
        clips[i] = chosen[i] == FH_NO_INDEX ? MODEL_NONE : (int)chosen[i];
        /* Most models have none of the later clips, and most scenes never call for them. */
        if (unmatched >> i & 1U && !character->clip_names[i] && i <= FH_ANIMATION_FALL) {
            report_warning(report, scene_place(scene, &character->section, "model"),
                           "no clip's name fits %s, so %.60s stands in; set that key to choose", ROLES[i].clip_key,
                           chosen[i] == FH_NO_INDEX ? "the rest pose" : names[chosen[i]]);
        }
    }
}

void scene_choose_clips(const struct scene *scene, const struct scene_character *character, const struct model *model,
                        int clips[SCENE_CLIP_COUNT], struct report *report) {
    const char **names = model->clips.count > 0 ? calloc(model->clips.count, sizeof *names) : NULL;
    if (!names) {
        report_warning(report, scene_place(scene, &character->section, "model"), "%s, so it keeps its rest pose",
                       model->clips.count > 0 ? "there is no memory for the model's clips" : "the model has no clips");
        for (size_t i = 0; i < SCENE_CLIP_COUNT; i++) {
            clips[i] = MODEL_NONE;
        }
        return;
    }
    for (size_t i = 0; i < model->clips.count; i++) {
        names[i] = model->clips.items[i].name;
    }
    choose_among(scene, character, names, (uint32_t)model->clips.count, clips, report);
    free(names);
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
