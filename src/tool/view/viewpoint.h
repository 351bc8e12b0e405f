/* Where the scene is seen from: behind the player, through its eyes, or from the scene's fixed camera. */
#ifndef VIEW_VIEWPOINT_H
#define VIEW_VIEWPOINT_H

#include "view/controls.h"
#include "view/stage.h"

#define STEEPEST_REPLAY_DEGREES 89.0F /* That the camera may look down by. */

struct viewpoint {
    const struct scene *scene;
    enum scene_camera_mode mode;
    fh_mover_settings body; /* The player's, to which the cameras are scaled. Its up trails the true one. */
    float height;           /* The player's now, crouched or not. */
    fh_camera camera;       /* Unused while the mode is fixed, but for its view. */
    float zoom;             /* A factor for the distance. */
    bool is_replay;
    float chosen_pitch; /* As the scene or the user left it. A replay tilts away from it only for want of room. */
    float hands_off;    /* s for which a replay leaves the camera to the user */
    struct landing_spot landing_spot;
    struct lantern lantern;
};

/* The scene must have a character. */
struct viewpoint viewpoint_start(const struct simulation *simulation);
/* For a scene that was reloaded: keeps the old direction and mode, unless the file changed its camera. */
void viewpoint_inherit(struct viewpoint *viewpoint, const struct viewpoint *old);
void viewpoint_next_mode(struct viewpoint *viewpoint);
void viewpoint_look(struct viewpoint *viewpoint, struct look look);
/* Call it before viewpoint_follow, with the player as it is drawn. */
void viewpoint_lean(struct viewpoint *viewpoint, const struct actor_pose *player, float seconds);
void viewpoint_follow(struct viewpoint *viewpoint, const fh_world *world, fh_pos feet, float seconds);

/* The player fades as the camera comes close, so that it never fills the picture. */
float viewpoint_player_opacity(const struct viewpoint *viewpoint);
/* Sets the frame's lens, landing spot and lantern, and its distances for shadows and haze. `extent` is the stage's. */
void viewpoint_compose(const struct viewpoint *viewpoint, float aspect, float extent, struct frame *frame);

#endif
