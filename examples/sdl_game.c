/* The smallest real game loop: a fixed-step clock, a follow camera, and the world drawn as debug lines.
 * W, A, S and D move, Space jumps, the mouse looks and Escape quits. `sdl_game SECONDS` quits by itself. */
#include <SDL.h>
#include <foothold/foothold.h>
#include <stdio.h>

#define WIDTH 960
#define HEIGHT 540
#define FOCAL_LENGTH 520.0 /* pixels */
#define NEAR_PLANE 0.1     /* m */
#define RADIANS_PER_PIXEL 0.003F

typedef struct game {
    SDL_Renderer *renderer;
    fh_world *world;
    fh_character_id hero;
    fh_camera camera;
    fh_character_state before, now; /* On either side of the last tick. */
    bool jump_pressed;              /* Kept until a tick sees it, however short the press. */
    fh_pos drawn_feet;
    int lines_drawn;
} game;

static double along(fh_pos p, fh_vec3 axis) { return p.x * axis.x + p.y * axis.y + p.z * axis.z; }
static fh_pos minus(fh_pos a, fh_pos b) { return (fh_pos){a.x - b.x, a.y - b.y, a.z - b.z}; }

static void draw_line(const fh_debug_item *item, void *context) {
    game *g = context;
    const fh_camera_view *view = &g->camera.view;
    bool is_hero = item->kind == FH_DEBUG_MOVER;
    /* The hero is drawn between two ticks, where the camera follows it. */
    fh_pos lag = is_hero ? minus(g->now.position, g->drawn_feet) : (fh_pos){0, 0, 0};
    fh_pos ends[2];
    for (int i = 0; i < 2; i++) {
        fh_pos p = minus(minus(item->points[i], lag), view->position);
        ends[i] = (fh_pos){along(p, view->right), along(p, view->up), along(p, view->forward)};
    }
    if (ends[0].z < NEAR_PLANE && ends[1].z < NEAR_PLANE) {
        return;
    }
    SDL_FPoint pixels[2];
    for (int i = 0; i < 2; i++) {
        fh_pos p = ends[i];
        p = p.z < NEAR_PLANE ? fh_pos_blend(p, ends[!i], (float)((NEAR_PLANE - p.z) / (ends[!i].z - p.z))) : p;
        pixels[i] = (SDL_FPoint){(float)(WIDTH / 2.0 + FOCAL_LENGTH * p.x / p.z),
                                 (float)(HEIGHT / 2.0 - FOCAL_LENGTH * p.y / p.z)};
    }
    SDL_SetRenderDrawColor(g->renderer, is_hero ? 255 : 110, 190, is_hero ? 60 : 230, 255);
    g->lines_drawn += SDL_RenderDrawLinesF(g->renderer, pixels, 2) == 0;
}

static void draw(game *g) {
    SDL_SetRenderDrawColor(g->renderer, 16, 20, 30, 255);
    SDL_RenderClear(g->renderer);
    fh_debug_draw lines = fh_default_debug_draw();
    lines.draw = draw_line;
    lines.context = g;
    lines.wireframe = true;
    g->lines_drawn = 0;
    fh_world_draw(g->world, &lines, NULL);
    SDL_RenderPresent(g->renderer);
}

static bool read_events(game *g) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Scancode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.scancode : 0;
        if (event.type == SDL_QUIT || key == SDL_SCANCODE_ESCAPE) {
            return false;
        }
        g->jump_pressed = g->jump_pressed || key == SDL_SCANCODE_SPACE;
        if (event.type == SDL_MOUSEMOTION) {
            fh_camera_turn(&g->camera, (float)-event.motion.xrel * RADIANS_PER_PIXEL,
                           (float)-event.motion.yrel * RADIANS_PER_PIXEL);
        }
    }
    return true;
}

static void tick(game *g, float dt) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    fh_stick stick = {(float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]),
                      (float)(keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S])};
    fh_character_input input = fh_default_character_input();
    input.move = fh_camera_relative_move(g->camera.heading, g->camera.settings.up, stick);
    input.jump = g->jump_pressed || keys[SDL_SCANCODE_SPACE];
    g->jump_pressed = false;
    fh_character_set_input(g->world, g->hero, &input);
    fh_world_step(g->world, dt);
    g->before = g->now;
    fh_character_get_state(g->world, g->hero, &g->now);
    fh_character_events events;
    if (fh_character_get_events(g->world, g->hero, &events) == FH_OK && (events.flags & FH_EVENT_RESPAWNED)) {
        g->before = g->now;
        g->camera.following = false;
    }
}

static void run(game *g, double seconds) {
    fh_clock clock = fh_default_clock();
    Uint64 last = SDL_GetPerformanceCounter();
    while (seconds > 0 && read_events(g)) {
        Uint64 now = SDL_GetPerformanceCounter();
        double frame_time = (double)(now - last) / (double)SDL_GetPerformanceFrequency();
        last = now;
        uint32_t ticks = 0;
        for (fh_clock_advance(&clock, frame_time, &ticks); ticks > 0; ticks--) {
            tick(g, fh_clock_tick_time(&clock));
            seconds -= fh_clock_tick_time(&clock);
        }
        g->drawn_feet = fh_pos_blend(g->before.position, g->now.position, fh_clock_blend(&clock));
        fh_camera_update(&g->camera, g->world, g->drawn_feet, (float)frame_time);
        draw(g);
    }
    printf("ended at %.1f %.1f %.1f, with %d lines drawn\n", g->now.position.x, g->now.position.y, g->now.position.z,
           g->lines_drawn);
}

/* One cube, stretched into a floor and a flight of steps. */
static bool build_world(game *g) {
    fh_box_def cube = fh_default_box_def();
    fh_collider_def block = fh_default_collider_def();
    bool built =
        fh_world_create(NULL, &g->world) == FH_OK && fh_shape_create_box(g->world, &cube, &block.shape) == FH_OK;
    for (int i = 0; i < 8 && built; i++) {
        block.position = i == 0 ? (fh_pos){0, -0.5, 0} : (fh_pos){0, 0.125 * i, 3 + i};
        block.settings.scale = i == 0 ? (fh_vec3){24, 1, 24} : (fh_vec3){3, 0.25F * (float)i, 1};
        built = fh_collider_create(g->world, &block, NULL) == FH_OK;
    }
    fh_character_def hero = fh_default_character_def();
    hero.position.y = 1;
    hero.settings.respawn.enabled = true;
    return built && fh_character_create(g->world, &hero, &g->hero) == FH_OK &&
           fh_character_get_state(g->world, g->hero, &g->now) == FH_OK;
}

int main(int argc, char **argv) {
    game g = {.camera = fh_default_camera()};
    SDL_Window *window = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    bool built = build_world(&g);
    bool ready = built && SDL_Init(SDL_INIT_VIDEO) == 0 &&
                 SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &g.renderer) == 0;
    if (ready) {
        SDL_SetRelativeMouseMode(SDL_TRUE);
        g.before = g.now;
        run(&g, argc > 1 ? SDL_atof(argv[1]) : HUGE_VAL);
        SDL_DestroyRenderer(g.renderer);
        SDL_DestroyWindow(window);
    } else {
        printf("%s\n", built ? SDL_GetError() : fh_world_error(g.world));
    }
    SDL_Quit();
    fh_world_destroy(g.world);
    return !ready;
}
