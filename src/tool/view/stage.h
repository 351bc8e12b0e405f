/* A simulation's objects and characters, as things to draw. */
#ifndef VIEW_STAGE_H
#define VIEW_STAGE_H

#include "sim/simulation.h"
#include "view/actor.h"
#include "view/costume.h"
#include "view/render/frame.h"

struct stage {
    const struct simulation *simulation;
    LIST(struct gpu_model *) uploaded; /* Owns them. */
    LIST(struct model *) own_models;   /* Those that are not the scene's. */
    struct gpu_model *cube, *mascot;
    LIST(struct gpu_model *) objects;   /* One for each of the scene's. */
    LIST(struct gpu_model *) colliders; /* One for each of the simulation's, once they have been shown. */
    LIST(struct costume) costumes;      /* One for each character section. */
    LIST(struct actor) actors;          /* One for each spawn. The first is the player. */
    float extent;                       /* m across all the objects */
    bool draws_colliders;               /* A baked level has no model, so its colliders stand in. */
};

/* The moment to draw, and how. */
struct shot {
    float share; /* Of the way from the last tick but one to the last. */
    bool colliders;
    float player_opacity;
};

/* It starts as all zeros, and needs destroying even if this fails. The simulation must outlive it. */
bool stage_create(struct stage *stage, const struct simulation *simulation, struct report *report);
void stage_destroy(struct stage *stage);
/* Call it after each step. */
void stage_follow(struct stage *stage);
/* Sets the frame's scene, time and instances. */
bool stage_compose(struct stage *stage, const struct shot *shot, struct frame *frame, struct report *report);

#endif
