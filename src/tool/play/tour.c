#include "play/tour.h"

#include "model/vectors.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define LEAST_WORK 8.0 /* ms of each frame that go to a survey... */
#define WORK_SHARE 0.3 /* ...or this share of a slow frame */
#define STAND_OFF 1.5F /* spacings from a finding */

static bool has_ended(const struct game *game) {
    return game->check != NULL && game->check->info.status != FH_SURVEY_RUNNING;
}

const struct check *tour_result(const struct tour *tour, const struct game *game) {
    return tour->shown && has_ended(game) ? game->check : NULL;
}

static void describe(struct tour *tour, const struct check *check) {
    if (check->info.status == FH_SURVEY_RUNNING) {
        (void)snprintf(tour->status, sizeof tour->status, "Surveying: %" PRIu32 " places", check->info.place_count);
    } else if (tour->visited > 0) {
        char text[DESCRIPTION_SIZE];
        const struct finding *finding = &check->findings.items[tour->visited - 1];
        finding_describe(check, finding, text);
        (void)snprintf(tour->status, sizeof tour->status, "%zu of %zu, %s%s: %s", tour->visited, check->findings.count,
                       finding->intended ? "intended " : "", finding_kind_name(finding->kind), text);
    } else {
        (void)snprintf(tour->status, sizeof tour->status, "%s: %zu to mend, %zu intended%s",
                       check_shortfall(check) ? "Unfinished survey" : "Survey", check->fault_count,
                       check->findings.count - check->fault_count,
                       check->findings.count > 0 ? ". F6 goes to each" : "");
    }
}

bool tour_update(struct tour *tour, struct game *game, double frame_seconds, struct report *report) {
    Uint64 end = SDL_GetTicks64() + (Uint64)fmax(LEAST_WORK, WORK_SHARE * 1000 * frame_seconds);
    if (tour->shown && game->check == NULL) {
        tour->visited = 0;
        game->check = calloc(1, sizeof *game->check);
        if (game->check == NULL) {
            return FAIL_MEMORY(report, whole_file(NULL));
        }
        if (!check_begin(game->check, game->simulation, report)) {
            return false;
        }
    }
    bool busy = true;
    while (busy && SDL_GetTicks64() < end) {
        if (!tour->shown || has_ended(game)) {
            busy = seekers_prepare(&game->simulation->seekers);
        } else if (!check_advance(game->check) && !check_conclude(game->check, report)) {
            return false;
        }
    }
    tour->status[0] = '\0';
    if (tour->shown) {
        describe(tour, game->check);
    }
    return true;
}

bool tour_visit_next(struct tour *tour, struct game *game) {
    const struct check *check = tour_result(tour, game);
    if (check == NULL || check->findings.count == 0) {
        return false;
    }
    tour->visited = tour->visited % check->findings.count + 1;
    fh_pos finding = check->findings.items[tour->visited - 1].position;
    fh_pos best = finding;
    float least = INFINITY;
    fh_place place;
    for (uint32_t i = 0; fh_survey_get_place(check->surveyor.survey, i, &place) == FH_OK; i++) {
        float miss = fabsf(vector_length(vector_between(place.position, finding)) - STAND_OFF * check->info.spacing);
        if (place.kind == FH_PLACE_RETURNS && place.platform == FH_SURVEY_NONE && miss < least) {
            least = miss;
            best = place.position;
        }
    }
    const struct simulation *simulation = game->simulation;
    fh_vec3 own_up = check->surveyor.character->def.settings.mover.up;
    fh_character_set_up(simulation->world, simulation->characters[0], zones_first_up(simulation, best, own_up));
    fh_character_teleport(simulation->world, simulation->characters[0], best);
    fh_character_set_velocity(simulation->world, simulation->characters[0], (fh_vec3){0, 0, 0});
    game->viewpoint.camera.following = false;
    return true;
}
