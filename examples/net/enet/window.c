#include "window.h"

#include <SDL.h>

#define WIDTH 960
#define HEIGHT 720
#define PIXELS_PER_METRE 30.0

static SDL_Renderer *renderer;

bool window_open(void) {
    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_CreateWindow("foothold on ENet", SDL_WINDOWPOS_CENTERED,
                                                                          SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0)
                                                       : NULL;
    renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    return renderer != NULL;
}

fh_character_input window_input(void) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return (fh_character_input){.move = {(float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]), 0,
                                         (float)(keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W])},
                                .jump = keys[SDL_SCANCODE_SPACE],
                                .sprint = keys[SDL_SCANCODE_LSHIFT]};
}

/* Each of a corner's three lowest bits chooses the box's lower or upper side on one axis. */
static SDL_FPoint project_corner(fh_pose pose, fh_vec3 lower, fh_vec3 upper, int corner) {
    fh_vec3 arm =
        fh_quat_rotate(pose.rotation, (fh_vec3){corner & 1 ? upper.x : lower.x, corner & 2 ? upper.y : lower.y,
                                                corner & 4 ? upper.z : lower.z});
    fh_pos at = {pose.position.x + arm.x, pose.position.y + arm.y, pose.position.z + arm.z};
    return (SDL_FPoint){(float)(WIDTH / 2.0 + PIXELS_PER_METRE * (at.x - 0.15 * at.z)),
                        (float)(HEIGHT / 2.0 + PIXELS_PER_METRE * (0.7 * at.z - 0.7 * at.y + 1))};
}

static void draw_box(fh_pose pose, fh_vec3 lower, fh_vec3 upper) {
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            SDL_FPoint ends[] = {project_corner(pose, lower, upper, corner),
                                 project_corner(pose, lower, upper, corner | axis)};
            SDL_RenderDrawLinesF(renderer, ends, 2);
        }
    }
}

static fh_vec3 scaled(fh_vec3 a, fh_vec3 by) { return (fh_vec3){a.x * by.x, a.y * by.y, a.z * by.z}; }

bool window_draw(const game *g, const fh_client *client, const fh_drawn_pose *poses, uint32_t count) {
    SDL_SetRenderDrawColor(renderer, 24, 28, 36, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 120, 130, 150, SDL_ALPHA_OPAQUE);
    for (uint32_t i = 0; i < g->collider_count; i++) {
        fh_collider_state state;
        fh_collider_settings settings;
        fh_shape_info shape;
        fh_pose pose;
        game_check(g, fh_collider_get_state(g->world, g->colliders[i], &state));
        game_check(g, fh_collider_get_settings(g->world, g->colliders[i], &settings));
        game_check(g, fh_shape_get_info(g->world, state.shape, &shape));
        game_check(g, fh_client_get_collider_pose(client, g->colliders[i], &pose));
        draw_box(pose, scaled(shape.lower, settings.scale), scaled(shape.upper, settings.scale));
    }
    for (const fh_drawn_pose *player = poses; player < poses + count; player++) {
        SDL_SetRenderDrawColor(renderer, player->own ? 255 : 90, 200, player->own ? 60 : 255, SDL_ALPHA_OPAQUE);
        draw_box((fh_pose){player->position, player->rotation}, (fh_vec3){-0.3F, 0, -0.15F},
                 (fh_vec3){0.3F, player->height, 0.15F});
    }
    SDL_RenderPresent(renderer);
    bool is_open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        is_open = is_open && event.type != SDL_QUIT;
    }
    return is_open;
}
