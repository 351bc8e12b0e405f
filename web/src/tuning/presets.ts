import { DEFAULT_TUNING, type Tuning } from "./settings";

/** The first is what a new visitor gets. */
export function presets(playground: Tuning): Record<string, Tuning> {
  return {
    Playground: playground,
    Tutorial: { ...DEFAULT_TUNING, "momentum.wallsTakeSpeed": false },
    Platformer: {
      ...DEFAULT_TUNING,
      "walk.speed": 7.5,
      "walk.responseTime": 0.05,
      "walk.slopeDrag": 0.2,
      "walk.turnSpeed": 20,
      "air.gravity": 42,
      "air.responseTime": 0.09,
      "jump.speed": 15.5,
      "jump.cut": 0.4,
      "jump.airJumps": 1,
      "jump.coyoteTime": 0.14,
      "jump.bufferTime": 0.14,
      "parkour.wallJumpSpeed": 7,
      "parkour.wallSlideSpeed": 3,
    },
    Shooter: {
      ...DEFAULT_TUNING,
      "mover.stepHeight": 0.45,
      "mover.snapDistance": 0.5,
      "walk.speed": 6.5,
      "walk.responseTime": 0.08,
      "walk.slopeDrag": 0,
      "walk.sprintSpeedScale": 1.35,
      "air.gravity": 20,
      "air.acceleration": 60,
      "air.controlSpeed": 0.8,
      "air.steps": true,
      "air.crouchLiftsFeet": true,
      "jump.speed": 6.8,
      "momentum.keepSlideSpeed": true,
    },
  };
}
