/* Written by scripts/generate-bindings from the public headers and the field table. Do not edit. */
import type { Character, Collider, Mover, Shape } from "../runtime/classes.js";

/** A call that fails changes nothing. If it took a world that is not const, fh_world_error says why. */
export type Result =
  | "ok"
  /** A pointer that is needed was null. */
  | "null"
  /** A value is NaN, infinite or out of its range. */
  | "invalid"
  /** The id names nothing, or something that was destroyed. */
  | "staleId"
  /** Another object of the same kind has this key. */
  | "duplicateKey"
  /** Nothing matches. */
  | "notFound"
  /** The call would pass one of the MAX_ limits. */
  | "limit"
  | "outOfMemory"
  /** The buffer is too small. */
  | "capacity"
  /** It is damaged, or is of something else. */
  | "badSnapshot"
  /** The caller was built with the headers of another version, or packs structs otherwise. */
  | "layout"
  /** The bytes are no baked level, are damaged, or are of a later version. */
  | "badLevel";

/** The instruction set for the geometry. All give the same bits. */
export type Simd =
  /** The fastest that this processor has. */
  | "best"
  /** Plain C. */
  | "none"
  | "sse2"
  | "avx2"
  | "neon"
  /** In a WebAssembly build with -msimd128. */
  | "wasm";

export type ShapeKind =
  /** Two-sided triangles, with no inside. */
  | "mesh"
  /** A convex solid. */
  | "hull"
  | "box"
  /** Two-sided, like a mesh. */
  | "heightField";

export type IndexType =
  | "uint32"
  | "uint16";

/** What a trigger is to the characters in it. It must be a hull or a box to be anything. */
export type Volume =
  | "plain"
  /** It faces its +Z, which is the climber's side. Its top is where the climb ends. */
  | "ladder"
  /** Its top is the surface. */
  | "water";

export type ContactKind =
  /** Flat enough to stand on. */
  | "floor"
  /** Too steep, or another mover's side. */
  | "wall"
  /** Facing within 60 degrees of straight down. */
  | "ceiling";

export type MoveMode =
  /**
   * On the ground, a displacement that does not point upward is walked: the mover follows slopes and stairs and keeps
   * its horizontal pace. Otherwise it goes through the air, slides off steep slopes and lands on others.
   */
  | "walk"
  /** Slides along all surfaces alike, and never has ground. */
  | "fly";

/** How much of a step's displacement the caller gives. Collision, ground and events apply either way. */
export type RootMotion =
  | "off"
  /** The level part. Jumps and gravity still give the rest. */
  | "level"
  /** All of it. */
  | "full";

export type Locomotion =
  /** On the ground or in the air. */
  | "onFoot"
  | "climbing"
  | "swimming"
  | "flying"
  /** Hanging too. */
  | "mantling"
  | "wallJumping"
  | "wallSliding"
  | "wallRunning"
  | "sliding"
  /** One of your own modes: CharacterState.mode says which. */
  | "custom";

export type Animation =
  | "idle"
  | "run"
  /** Plays once on leaving the ground, from a phase of 0.1. */
  | "jump"
  | "fall"
  | "crouch"
  /** Moving in a crouch. */
  | "sneak"
  | "climb"
  | "swim"
  | "fly"
  | "mantle"
  | "hang"
  | "shimmy"
  | "wallJump"
  | "wallSlide"
  | "wallRun"
  | "slide"
  /** Only in a mode's motion: the clip that it would have on foot. */
  | "auto"
  /** Your own, from "custom0" to "custom255". */
  | `custom${number}`;

/** Where the rays are. X and Z are half of the box's size along its own axes, times `spread`. */
export type ProbePattern =
  | "center"
  /** (+X, 0) and (-X, 0). */
  | "twoRays"
  /** The centre, (0, -Z), (+X, +Z) and (-X, +Z). */
  | "fourRays"
  /** The centre, (+X, +0.95 Z), (-X, +0.95 Z), (+X, -0.95 Z) and (-X, -0.95 Z). */
  | "fiveRays";

export type DebugKind =
  | "collider"
  | "trigger"
  /** The lines of its capsule. */
  | "mover"
  /** A line from a mover's contact, along the normal, as long as its radius. */
  | "contact"
  /** The same from its ground, twice as long. */
  | "ground";

/** The struct that fields are members of. Pointers, such as userData, are not fields. */
export type FieldGroup =
  /** CharacterSettings. Its mover's fields come first, as "mover.radius" and so on. */
  | "character"
  /** MoverSettings */
  | "mover"
  /** ColliderSettings */
  | "collider"
  /** CharacterInput */
  | "input";

export type FieldType =
  | "bool"
  | "uint8"
  | "uint16"
  /** Enums too. */
  | "uint32"
  | "float"
  | "double";

export type Unit =
  /** A factor, a count, a direction, a choice or a switch. */
  | "none"
  /** A set of layers or buttons. */
  | "bits"
  | "metres"
  | "seconds"
  | "metresPerSecond"
  | "metresPerSecondSquared"
  /** A scene gives it in degrees. */
  | "radians"
  /** A scene gives it in degrees a second. */
  | "radiansPerSecond";

export type MotionKind =
  /** The built-in step on foot: `move` steers the velocity, on the ground and in the air. */
  | "walk"
  /**
   * The same with no steering and no drag. Gravity acts, and what the character runs into deflects the velocity. On the
   * ground the velocity is level, and an upward part takes off.
   */
  | "coast"
  /** Just the velocity, as in flight: no gravity, no jumps and no ground. It slides along all surfaces. */
  | "free";

export type Collision =
  /** The names do not say, so it collides as it would without them. */
  | "usual"
  | "mesh"
  | "hull"
  | "box"
  | "none";

export type TriggerEventKind =
  | "entered"
  /** Also when the trigger was switched off or destroyed: then its id may be stale. */
  | "left"
  /** The mover passed MAX_TRIGGERS_MET, and some went unreported. No trigger is named. */
  | "tooMany";

export type ServerEventKind =
  | "joined"
  /** It was disconnected, timed out, or fell too far behind. Its character is still there. */
  | "left";

export type ClientStatus =
  /** At first, and after a timeout. It asks until the server answers. */
  | "joining"
  | "playing"
  /** For good. fh_client_refusal says why. */
  | "refused";

export type SurveyStatus =
  | "running"
  | "complete"
  /** By fh_survey_stop. */
  | "stopped"
  | "outOfSteps"
  /** It came to maxBytes, or the allocator failed. */
  | "outOfMemory";

export type PlaceKind =
  /** There is a way from it back to a start. */
  | "returns"
  /** There is none, but there is one out of the level. */
  | "falls"
  /** There is neither. */
  | "trapped"
  /** The survey ended before it knew, or it depends on what is outside the bounds. */
  | "unsettled";

export type LinkKind =
  | "walk"
  | "drop"
  | "jump"
  | "ladder"
  | "swim"
  | "mantle"
  | "pad"
  /** Onto a platform or off one, at the right time. */
  | "ride";

export type FindingKind =
  /** A hole or a stretch of open edge, through which the character leaves the level. */
  | "fall"
  /** It can get here, and then neither back to a start nor out. Only a complete survey has any. */
  | "trap";

export type GoalStatus =
  | "reached"
  | "unreachable"
  /** The survey ended before it knew, or it depends on what is outside the bounds. */
  | "unsettled";

/** With any but the first, it stands still. It goes on by itself when it can. */
export type RouteStatus =
  | "moving"
  /** For a platform, or for other characters who stand in its way. */
  | "waiting"
  | "arrived"
  /** The map has none from where it is to where the goal is. */
  | "noWay"
  /** The map has one, but something that the map lacks is in the way, with no way round. */
  | "blocked";

/** How a world differs from the one that a snapshot is of. */
export type MismatchKind =
  /** The snapshot has it, and the world does not. */
  | "colliderMissing"
  /** The world has it, and the snapshot does not. It stays as it is. */
  | "colliderExtra"
  /** It has another shape, or is now fixed in another state. It stays as it is. */
  | "colliderChanged"
  | "moverMissing"
  | "moverExtra"
  /** One is a character and the other only a mover. It stays as it is. */
  | "moverChanged"
  /** The fixed colliders are not the same. A snapshot cannot tell which: no key. */
  | "fixedChanged"
  /**
   * A mover stood on, touched or was in something that the world lacks. It is restored as if that had just been
   * destroyed: it falls, or leaves the trigger, in its next step.
   */
  | "lostCollider"
  /**
   * A mover stood on, touched or was in something that the world lacks. It is restored as if that had just been
   * destroyed: it falls, or leaves the trigger, in its next step.
   */
  | "lostMover";

/** A direction, a velocity or an offset. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A place in the world. It is double so that 1,000 km out is as exact as the origin. */
export interface Pos {
  x: number;
  y: number;
  z: number;
}

/** A rotation. {0, 0, 0, 1} is none. The world normalises the ones that it is given. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** It never grows, since a program of any release may ask for the default one before its layout is checked. */
export interface WorldDef {
  simd: Simd;
  /** 1. Each worker has its own scratch memory. */
  workerCount: number;
}

/** The data is copied. Winding does not matter, and degenerate triangles do no harm. */
export interface MeshDef {
  vertexCount: number;
  /** 12. Bytes from one vertex to the next. */
  vertexStride: number;
  indexCount: number;
  /** "uint32" */
  indexType: IndexType;
}

/** Any cloud that does not lie on one line. A flat one makes a plate with no inside. */
export interface HullDef {
  pointCount: number;
  /** 12. Bytes from one point to the next. */
  pointStride: number;
}

export interface BoxDef {
  /** 0 0 0 */
  center: Vec3;
  /** 1 1 1. Whole lengths; one of them may be zero. */
  size: Vec3;
}

/**
 * A grid of heights, which is copied. The sample in column x of row z lies at (x * spacingX, height, z * spacingZ).
 * Cell (x, z) is the square from that sample to the next on both axes, and has number z * (columns - 1) + x. Its
 * triangles have twice that number and the next, and share the diagonal from (x, z) to (x + 1, z + 1).
 */
export interface HeightFieldDef {
  /** Of samples: at least 2 each. */
  columns: number;
  /** Of samples: at least 2 each. */
  rows: number;
  /** 1 */
  spacingX: number;
  /** 1 */
  spacingZ: number;
}

export interface ShapeInfo {
  kind: ShapeKind;
  triangleCount: number;
  /** Its bounds. */
  lower: Vec3;
  /** Its bounds. */
  upper: Vec3;
  /** The memory that it holds. */
  bytes: number;
}

export interface Triangle {
  corners: Vec3[];
}

/** How a collider treats those who stand on it. Vectors are in its own axes: turned, but not scaled. */
export interface Surface {
  /** 1. Divides a character's response time: 0.1 is ice. (Range: 0 to 1e+06.) */
  grip: number;
  /** 0 0 0. The surface's own velocity. In water it is the current. (Range: -10000 to 10000 m/s.) */
  conveyor: Vec3;
  /** 0 0 0. The velocity that a character which stands here is thrown with. (Range: -10000 to 10000 m/s.) */
  launch: Vec3;
  /** false. Holds from above, and is passed through from below and from the side. */
  oneWay: boolean;
  /** true. If not, it is never ground, however flat it is. */
  standable: boolean;
  /** 0. Your own id, reported for a shape that has none of its own. (Range: 0 to 65535.) */
  material: number;
}

/** A collider and a mover meet if each one's `layers` shares a bit with the other's `mask`. */
export interface ColliderSettings {
  /** true */
  enabled: boolean;
  /** false. A trigger blocks nothing, and reports who enters and leaves: see trigger.h. */
  trigger: boolean;
  /** 1 */
  layers: number;
  /** ALL_LAYERS */
  mask: number;
  /** 1 1 1. Applied before the rotation. Any sign, but not zero. (Range: -1e+06 to 1e+06.) */
  scale: Vec3;
  surface: Surface;
  /** "plain" */
  volume: Volume;
  /**
   * false. It blocks, and carries those who stand on it, but never pushes or crushes. For bodies that a physics engine
   * moves, and keeps out of the character itself.
   */
  passive: boolean;
}

export interface ColliderDef {
  shape: Shape | null;
  position: Pos;
  rotation: Quat;
  /**
   * KEY_AUTO. Ties between colliders break by key, so worlds with the same keys agree bit for bit, in whatever order
   * they were built.
   */
  key: bigint;
  settings: ColliderSettings;
  /**
   * false. A promise that it is scenery: moving it or setting its settings gives "invalid", and it costs snapshots and
   * the hash nothing. It can still be destroyed.
   */
  fixed: boolean;
}

export interface ColliderState {
  shape: Shape | null;
  /** As of this tick: a move shows here after the next tick begins. */
  position: Pos;
  rotation: Quat;
  key: bigint;
  fixed: boolean;
}

/** The defaults suit the default character. They may be changed at any time. */
export interface CameraSettings {
  /** 0 1 0. The character's. */
  up: Vec3;
  /** 1.45 m from the feet to the pivot, which the camera orbits and looks at. */
  height: number;
  /**
   * 0.2 m, which it keeps from all colliders. A ball of this radius at `height` should fit inside the character, and
   * the corners of your near plane inside that ball.
   */
  radius: number;
  /** 6 m behind the pivot when nothing is in the way. 0 is first person. */
  distance: number;
  /** -80 degrees, in radians. Negative looks down. Both lie short of a quarter turn. */
  minPitch: number;
  /** 60 degrees, in radians. */
  maxPitch: number;
  /** 0.2 s by which the pivot's height trails the character's, so that stairs become a slope. */
  glideTime: number;
  /** 1.5 m. The furthest that it trails. */
  maxLag: number;
  /** 0.3 s to win back 63% of the distance that an obstacle took. 0 is instant. */
  returnTime: number;
  /** ALL_LAYERS. The colliders that it keeps out of. Characters never block it. */
  mask: number;
}

/** Where to draw from. The three directions are of length 1, and at right angles. */
export interface CameraView {
  position: Pos;
  forward: Vec3;
  right: Vec3;
  up: Vec3;
  /** From the pivot. Hide the character when this is small. */
  distance: number;
}

/** Plain data. */
export interface Camera {
  settings: CameraSettings;
  /** 0 0 1. Where it looks, before the pitch. The part along `up` is dropped. */
  heading: Vec3;
  /** -15 degrees, in radians. */
  pitch: number;
  /** As of the last update. */
  view: CameraView;
  /** false. Clear it after a teleport, and the next update cuts to the new place. */
  following: boolean;
  feet: Pos;
  /** The pivot's offset along `up`, and its own speed along it. */
  lag: number;
  /** The pivot's offset along `up`, and its own speed along it. */
  lagSpeed: number;
}

/** A stick's tilt, or the sum of four keys. */
export interface Stick {
  right: number;
  forward: number;
}

export interface MoverSettings {
  /** 0.3. The capsule keeps a gap of radius / 48 from all that it touches. (Range: 0.001 to 500 m.) */
  radius: number;
  /** 1.8. The whole capsule: at least twice the radius. Growing to it waits for room. (Range: 0.002 to 1000 m.) */
  height: number;
  /** 0.55. The share of the height that is left in a crouch, down to a ball. (Range: 0 to 1.) */
  crouchScale: number;
  /** 0 1 0. Against gravity, and the capsule's axis. (Range: -1e+12 to 1e+12.) */
  up: Vec3;
  /** 50 degrees, in radians. Steeper ground is refused, and slid off. (Range: 0 to 1.5708 rad.) */
  maxSlope: number;
  /** 0.35. The highest step, from ground to ground. (Range: 0 to 1000 m.) */
  stepHeight: number;
  /** 0.4. The deepest drop that is walked down rather than fallen off. (Range: 0 to 1000 m.) */
  snapDistance: number;
  /** 1 */
  layers: number;
  /** ALL_LAYERS */
  mask: number;
  /** false. Stands level up to the very edge, instead of rolling over it. */
  flatFooted: boolean;
  /** true. Two movers block each other if both say so and their layers and masks agree. */
  collideMovers: boolean;
  /** false. Sinks up to 40% into other movers and parts from them, so that a crowd flows. */
  softContact: boolean;
  /** false. A puppet blocks others, but only a teleport moves it. Its moves tell its riders its velocity. */
  puppet: boolean;
  /**
   * 1. Equals block each other. A heavier mover shoves a lighter one aside, at its own full pace from three times the
   * weight, and is not moved by it. (Range: 1e-06 to 1e+09.)
   */
  weight: number;
  /** false. Others can stand and ride on its head. */
  carriesCharacters: boolean;
  /**
   * true. When other movers hold it up, it backs off from those who are held up ahead of it, so that a crowd does not
   * jam a doorway. Without it, it holds its place, and the others give way to it.
   */
  givesWay: boolean;
}

export interface MoverDef {
  /** Of the feet: the capsule's lowest point. */
  position: Pos;
  /** KEY_AUTO. Movers and characters share one set of keys, apart from the colliders'. */
  key: bigint;
  settings: MoverSettings;
}

/** What a mover stands on. All zeros in the air. */
export interface Ground {
  collider: Collider | null;
  triangle: number;
  material: number;
  point: Pos;
  /** Of the contact: on an edge it points at the capsule. */
  normal: Vec3;
  /** Of the triangle, on the capsule's side. */
  faceNormal: Vec3;
  /** Of the surface under the mover, over this tick. */
  velocity: Vec3;
  /** Set in place of `collider` on a mover that carries others. Neither is set where it is wedged. */
  mover: Mover | null;
}

/** Something that a move ran into, or that pushed the mover as the tick began. */
export interface Contact {
  kind: ContactKind;
  /** One of `collider` and `mover` is set, and the other is zeros. */
  collider: Collider | null;
  mover: Mover | null;
  triangle: number;
  material: number;
  point: Pos;
  /** Toward the mover. */
  normal: Vec3;
  /** m/s along the normal, between the wanted motion and the collider's own. */
  closingSpeed: number;
}

export interface MoverState {
  position: Pos;
  key: bigint;
  /** As it is now. */
  height: number;
  /** It is lower than its full height, by choice or for lack of room. */
  crouched: boolean;
  onGround: boolean;
  ground: Ground;
  /** What carries the mover as each tick begins: its ground's velocity, which it keeps in the air until it lands. */
  carriedVelocity: Vec3;
  /** A collider has come inside it, and there is no room to push it clear. */
  crushed: boolean;
  /** Zeros unless crushed. */
  crusher: Collider | null;
  /** m that the deepest crusher has come in. */
  crushDepth: number;
  /** Zeros unless attached. */
  attachedTo: Collider | null;
}

export interface Move {
  displacement: Vec3;
  /** "walk" */
  mode: MoveMode;
  /** false. The feet stay where they are. */
  crouch: boolean;
  /** false. Lets go of one-way ground. */
  dropThrough: boolean;
  /** false. Slides along any drop that is deeper than snapDistance, and does not walk off it. */
  ledgeGuard: boolean;
  /** false. In the air or in flight too, it goes up a step that is in its way. */
  steps: boolean;
  /** false. Where the ground falls away, a walk goes on along its slope and is not set down. */
  noSnap: boolean;
  /** false. A crouch in the air lifts the feet, and the head stays where it is. */
  liftFeet: boolean;
  /**
   * Zeros. What carries and turns the mover in place of its ground, until its next move: a ladder, or a ledge that it
   * hangs from. A trigger's `conveyor` is a current.
   */
  carrier: Collider | null;
}

export interface MoveResult {
  state: MoverState;
  /** What came of the one that was asked for. */
  displacement: Vec3;
  /**
   * The height gained (or lost, if negative) on steps rather than along a slope. Take it from the height of a mesh or
   * camera and let that offset fade, and stairs look smooth.
   */
  steppedHeight: number;
  /** The ground changed to one that is a step higher or lower. */
  stepped: boolean;
  /** The angle about `up` that the ground has turned the mover by since its last move. */
  turned: number;
  /** Something cut the horizontal part short. */
  hitWall: boolean;
  /** Something ended a rise. */
  hitCeiling: boolean;
  contactCount: number;
  contacts: Contact[];
  /** The first collider with a `launch` that it stood on, anywhere on its way. Or zeros. */
  pad: Collider | null;
}

/**
 * The velocity approaches move x speed x (1 + slopeDrag x s), where s is zero on the level and downhill, and minus the
 * sine of the slope straight uphill.
 */
export interface WalkSettings {
  /** 3.756 m/s. The pace at full input. (Range: 0 to 10000 m/s.) */
  speed: number;
  /** 0.128 s to close 63% of the gap to the wanted velocity. 0 is instant. (Range: 0 to 100000 s.) */
  responseTime: number;
  /** 0.9. How much a slope slows it uphill, from 0 to 1. (Range: 0 to 1.) */
  slopeDrag: number;
  /** 0.076 m/s. Without input, anything slower stops. (Range: 0 to 10000 m/s.) */
  stopSpeed: number;
  /** MAX_SPEED. A cap on the horizontal speed, on the ground and in the air. (Range: 0 to 10000 m/s.) */
  maxSpeed: number;
  /** 0, which is instant. Radians a second at which it turns to face its way. (Range: 0 to 1e+06 rad/s.) */
  turnSpeed: number;
  /** 1.6. Multiplies the pace while the input has `sprint`. (Range: 0 to 10.) */
  sprintSpeedScale: number;
  /** 0.5. Multiplies the pace in a crouch. (Range: 0 to 10.) */
  crouchSpeedScale: number;
  /** 0.2 s for an impulse to lose 63% of its speed on the ground. (Range: 0 to 100000 s.) */
  knockbackTime: number;
  /** false. Never walks off a drop deeper than snapDistance. An impulse still takes it over. */
  ledgeGuard: boolean;
}

export interface AirSettings {
  /** 28.8 m/s^2. The pull against `up`. (Range: 0 to 1e+06 m/s^2.) */
  gravity: number;
  /** 120 m/s. It never falls faster. (Range: 0 to 10000 m/s.) */
  maxFallSpeed: number;
  /** 0.128 s, as for walking. Longer gives less control in the air. (Range: 0 to 100000 s.) */
  responseTime: number;
  /** false. A wall met in the air ends all horizontal speed. */
  wallStop: boolean;
  /**
   * 0, which is off. m/s^2. In place of responseTime, the input adds speed along itself and nothing drags. (Range: 0 to
   * 1e+06 m/s^2.)
   */
  acceleration: number;
  /** 0, which is the walking pace. Acceleration stops at this speed along the input. (Range: 0 to 10000 m/s.) */
  controlSpeed: number;
  /**
   * 0, which is never. s for an impulse to lose 63% of its horizontal speed in the air. Steering against it wears it
   * down whatever this is. (Range: 0 to 100000 s.)
   */
  knockbackTime: number;
  /** false. It goes up a step that is in its way, as it does on the ground. */
  steps: boolean;
  /** false. A crouch keeps the head where it is, so a crouching jump clears more. */
  crouchLiftsFeet: boolean;
}

export interface JumpSettings {
  /** 12 m/s. The upward speed at which a jump begins. (Range: 0 to 10000 m/s.) */
  speed: number;
  /** 0.1 s after walking off an edge in which a jump still works. (Range: 0 to 100000 s.) */
  coyoteTime: number;
  /** 0.1 s for which a press in the air waits for the landing. (Range: 0 to 100000 s.) */
  bufferTime: number;
  /** 1. Letting go of jump while rising multiplies the upward speed by this. (Range: 0 to 1.) */
  cut: number;
  /** 0. Jumps allowed before the next landing. (Range: 0 to 4.29497e+09.) */
  airJumps: number;
}

export interface JumpArc {
  speed: number;
  gravity: number;
}

/** On a ladder, a move toward it or up climbs, and one away from it or down descends. A jump lets go. */
export interface ClimbSettings {
  /** 2 m/s. The pace on a ladder. (Range: 0 to 10000 m/s.) */
  speed: number;
}

export interface SwimSettings {
  /** 2.2 m/s. The pace in water. (Range: 0 to 10000 m/s.) */
  speed: number;
  /** 0.3 s to close 63% of the gap to the wanted velocity in water. (Range: 0 to 100000 s.) */
  responseTime: number;
  /** 1 m/s at which it drifts up to the surface. 0 hangs in the water. (Range: 0 to 10000 m/s.) */
  floatSpeed: number;
}

export interface FlySettings {
  /** 6 m/s. The pace in flight. (Range: 0 to 10000 m/s.) */
  speed: number;
  /** 0.25 s to close 63% of the gap to the wanted velocity in flight. (Range: 0 to 100000 s.) */
  responseTime: number;
}

/** A respawn puts the character at its respawn point, at rest and attached to nothing. */
export interface RespawnSettings {
  /** false. It respawns when it falls below killHeight. */
  enabled: boolean;
  /** -20 m, along `up`. Below it the character respawns, unless its respawn point is too. */
  killHeight: number;
}

export interface MomentumSettings {
  /**
   * true. The velocity is what the character moves at: a wall, another character or the ledge guard takes the rest.
   * Without it, the character runs on the spot at a wall, as the one in KWEngine's tutorial does.
   */
  wallsTakeSpeed: boolean;
  /**
   * false. A slide down a steep face carries on along the ground. With air.acceleration, all that it meets in the air
   * deflects its whole velocity, so that steep faces can be surfed.
   */
  keepSlideSpeed: boolean;
  /**
   * 0. The share of gravity that acts along the ground. With no input, it stands wherever the ground grips well enough
   * that it would drift at less than half of walk.speed. (Range: 0 to 10.)
   */
  slopeAcceleration: number;
  /**
   * 0, which is off. Above this level speed it leaves a crest along the slope, and a jump adds to a slope's rise.
   * (Range: 0 to 10000 m/s.)
   */
  rampLaunchSpeed: number;
}

/** Each move is off while its first setting is 0. */
export interface ParkourSettings {
  /**
   * 0 m. In the air and pressing toward a wall, it pulls itself onto a ledge up to this far above its feet, if it can
   * stand or crouch there. (Range: 0 to 10000 m.)
   */
  mantleHeight: number;
  /** 0, which is walk.speed. The pace at which it pulls itself up. (Range: 0 to 10000 m/s.) */
  mantleSpeed: number;
  /**
   * false. It first hangs. A move along the ledge shimmies; a jump, or a new move toward the wall, climbs; and a
   * crouch, or a move away, drops.
   */
  ledgeHang: boolean;
  /** 1 m/s. The pace along a ledge that it hangs from. (Range: 0 to 10000 m/s.) */
  shimmySpeed: number;
  /**
   * 0 m/s. In the air at a wall, a jump gives a full jump's rise and this speed away from the wall. (Range: 0 to 10000
   * m/s.)
   */
  wallJumpSpeed: number;
  /** 0 m/s. It falls no faster than this while it presses into a wall. (Range: 0 to 10000 m/s.) */
  wallSlideSpeed: number;
  /**
   * 0 m/s. From the top of a jump along a wall, it runs on the wall at this speed, or at its own if that is more.
   * (Range: 0 to 10000 m/s.)
   */
  wallRunSpeed: number;
  /** 1.5 s. The longest run on one wall. (Range: 0 to 100000 s.) */
  wallRunDuration: number;
  /** 0.05. The share of gravity that acts in a wall run. (Range: 0 to 1.) */
  wallRunGravityScale: number;
  /** 0 m/s. A crouch at a run slides, from this speed, or from its own if that is more. (Range: 0 to 10000 m/s.) */
  slideSpeed: number;
  /** 4 m/s^2, times the ground's grip. (Range: 0 to 1e+06 m/s^2.) */
  slideFriction: number;
}

/** Each time is the seconds that one pass of a clip takes. None of these changes how it moves, or its hash. */
export interface AnimationSettings {
  /** 4.17 (Range: 0.001 to 100000 s.) */
  idleTime: number;
  /** 0.833 (Range: 0.001 to 100000 s.) */
  runTime: number;
  /** 0.694 (Range: 0.001 to 100000 s.) */
  jumpTime: number;
  /** 0.417 (Range: 0.001 to 100000 s.) */
  fallTime: number;
  /** 2 (Range: 0.001 to 100000 s.) */
  crouchTime: number;
  /** 1.2 (Range: 0.001 to 100000 s.) */
  sneakTime: number;
  /** 0.8, at climb.speed. The clip stops when the climb does. (Range: 0.001 to 100000 s.) */
  climbTime: number;
  /** 1.4 (Range: 0.001 to 100000 s.) */
  swimTime: number;
  /** 1.6 (Range: 0.001 to 100000 s.) */
  flyTime: number;
  /** 0.24 m/s. Slower than this is idle. (Range: 0 to 10000 m/s.) */
  runThreshold: number;
  /** false. If set, runTime holds at walk.speed, and the clip keeps pace with the feet. */
  runFollowsSpeed: boolean;
  /** 0.6. It plays once. (Range: 0 to 100000 s.) */
  mantleTime: number;
  /** 2 (Range: 0 to 100000 s.) */
  hangTime: number;
  /** 0.8 (Range: 0 to 100000 s.) */
  shimmyTime: number;
  /** 0.4. It plays once. (Range: 0 to 100000 s.) */
  wallJumpTime: number;
  /** 1 (Range: 0 to 100000 s.) */
  wallSlideTime: number;
  /** 0.6 (Range: 0 to 100000 s.) */
  wallRunTime: number;
  /** 1 (Range: 0 to 100000 s.) */
  slideTime: number;
}

export interface CharacterSettings {
  mover: MoverSettings;
  walk: WalkSettings;
  air: AirSettings;
  jump: JumpSettings;
  climb: ClimbSettings;
  swim: SwimSettings;
  fly: FlySettings;
  respawn: RespawnSettings;
  animation: AnimationSettings;
  momentum: MomentumSettings;
  parkour: ParkourSettings;
}

export interface CharacterDef {
  /** Of the feet. It is the first respawn point too. */
  position: Pos;
  /** About `up`. With +Y up, 0 faces +Z and a quarter turn faces +X. */
  yaw: number;
  /** KEY_AUTO */
  key: bigint;
  settings: CharacterSettings;
}

/** Holds until it is set again. */
export interface CharacterInput {
  /** In world space, shortened to length 1. On foot, the part along `up` is dropped first. (Range: -1e+12 to 1e+12.) */
  move: Vec3;
  /** Where to face, for strafing. Zero: along the velocity, while there is a move. (Range: -1e+12 to 1e+12.) */
  facing: Vec3;
  /** The button's state. Holding it jumps once. */
  jump: boolean;
  crouch: boolean;
  sprint: boolean;
  /** Lets go of one-way ground, and does not jump. */
  dropThrough: boolean;
  fly: boolean;
  /** It applies on foot. */
  rootMotion: RootMotion;
  /** In world space, for each step. (Range: -100000 to 100000 m.) */
  rootDisplacement: Vec3;
  /**
   * On foot, the velocity is yours to set with fh_character_set_velocity: `move` does not steer it and nothing drags.
   * Gravity, jumps, impulses and what the character runs into still change it.
   */
  ownsVelocity: boolean;
  /** With ownsVelocity, the share of air.gravity that acts. Left at 0, all of it does. (Range: -1000 to 1000.) */
  gravityScale: number;
  /** For your own modes, in mode.h. They mean nothing to the library. */
  buttons: number;
  /** (Range: -1e+12 to 1e+12.) */
  axes: number[];
  /** On foot, nothing pulls it down. For a seat, or a dash through the air. */
  noGravity: boolean;
}

/**
 * The wall that a character pressed against in its last step. Of several, it is a collider rather than a mover, and
 * then the one that it met the fastest.
 */
export interface Wall {
  /** As in Contact. */
  collider: Collider | null;
  mover: Mover | null;
  material: number;
  /** Toward the character. */
  normal: Vec3;
}

export interface CharacterState {
  position: Pos;
  /** Its own: relative to what carries it, and level while on the ground. */
  velocity: Vec3;
  /** What is left of the level part of impulses. It adds to the velocity. */
  knockback: Vec3;
  /** How it really moved over its last step, carried and blocked as it was. */
  worldVelocity: Vec3;
  yaw: number;
  /** The same as a unit vector. */
  facing: Vec3;
  /** The same for a model that faces +Z with +Y up. */
  rotation: Quat;
  /** As it is now. */
  height: number;
  crouched: boolean;
  locomotion: Locomotion;
  onGround: boolean;
  ground: Ground;
  crushed: boolean;
  animation: Animation;
  /** From 0 up to 1 over one pass of the clip. */
  animationPhase: number;
  respawnPoint: Pos;
  key: bigint;
  onWall: boolean;
  /** Zeros unless onWall. */
  wall: Wall;
  /** The key of your mode that moves it, or 0. */
  mode: number;
  airJumpsLeft: number;
  /** These are as in MoverState. */
  carriedVelocity: Vec3;
  crusher: Collider | null;
  crushDepth: number;
  attachedTo: Collider | null;
}

/** What happened in the last step. */
export interface CharacterEvents {
  flags: number;
  /** m/s downward, relative to the ground. Set with "landed". */
  impactSpeed: number;
  /** As in MoveResult. A step takes several ticks, and each has its part. */
  steppedHeight: number;
  contactCount: number;
  /** What it pressed against, in every step that it does. */
  contacts: Contact[];
}

/** Plain data. Any field may be changed between frames. */
export interface Clock {
  /** 60 ticks a second. */
  tickRate: number;
  /** 0.1 s. A longer frame counts as this long, so a slow machine never falls ever behind. */
  maxFrameTime: number;
  /** 1. Less is slow motion, and 0 is a pause. */
  timeScale: number;
  /** 0. The share of a tick that has passed since the last one: from 0 up to 1. */
  remainder: number;
}

export interface Filter {
  /** ALL_LAYERS. Sees what has one of these layers. */
  mask: number;
  /** "colliders" | "movers" */
  kinds: number;
  /** Zeros. Usually the one that asks. */
  ignoredMover: Mover | null;
}

/** A ray does not hit a solid or a mover that it starts inside. */
export interface Ray {
  origin: Pos;
  /** From its start to its end. Each part is within MAX_EXTENT of zero. */
  path: Vec3;
  /** false. If set, a mesh's triangle is hit only from the side where it is anticlockwise. */
  skipBackFaces: boolean;
}

export interface Sphere {
  center: Pos;
  radius: number;
}

/** Given as a mover's is. */
export interface Capsule {
  /** The tip that `up` points away from. */
  feet: Pos;
  /** 0 1 0 */
  up: Vec3;
  /** 0.3 */
  radius: number;
  /** 1.8. The whole capsule: at least twice the radius. */
  height: number;
}

export interface Hit {
  /** One of `collider` and `mover` is set, and the other is zeros. */
  collider: Collider | null;
  mover: Mover | null;
  triangle: number;
  material: number;
  /** On what was hit. */
  point: Pos;
  /** Of the contact, toward what was cast. */
  normal: Vec3;
  /** m along the path. */
  distance: number;
  /** The same as a share of the path, from 0 to 1. */
  share: number;
  /** The sphere or capsule overlapped it from the start, so the distance is 0. */
  startedInside: boolean;
}

export interface Box {
  center: Pos;
  rotation: Quat;
  /** 1 1 1. Whole lengths. */
  size: Vec3;
}

/** Rays along a box's own -Y. Distances are from its bottom: positive below it, and negative above. */
export interface Probe {
  box: Box;
  /** "fourRays" */
  pattern: ProbePattern;
  /** 0.75 */
  spread: number;
  /** -1 m. Each ray gives its highest hit from here... */
  minDistance: number;
  /** 0.1 m. ...to here, both included. */
  maxDistance: number;
  /** true. As for a ray. */
  skipBackFaces: boolean;
}

export interface ProbeSurface {
  point: Pos;
  normal: Vec3;
  distance: number;
}

export interface ProbeResult {
  /** The one with the least distance, which is the highest. */
  nearest: Hit;
  /** Of the hits. The normal is of length 1. */
  mean: ProbeSurface;
  /** The centre ray's hit, or else the mean. */
  center: ProbeSurface;
  hitCount: number;
  /** In the pattern's order, without the misses. Shares are of the window. */
  hits: Hit[];
}

/** A shape that was made as a hull or a box, placed as a collider would place it. */
export interface Hull {
  shape: Shape | null;
  position: Pos;
  rotation: Quat;
  /** 1 1 1 */
  scale: Vec3;
}

/** Each move takes the body that you asked about clear of this one collider or mover. */
export interface Overlap {
  /** One of `collider` and `mover` is set, and the other is zeros. */
  collider: Collider | null;
  mover: Mover | null;
  /** A mesh's deepest triangle, or the face of a solid that is turned most toward the way out. */
  triangle: number;
  /** Of that triangle, on the side of the way out. */
  normal: Vec3;
  /**
   * The shortest move: the minimum translation vector. Out of a mesh it clears all the triangles at once. A body that
   * overlaps very many of them, or a capsule among several edges, may get a longer one than it needs.
   */
  translation: Vec3;
  /** Its length. */
  depth: number;
  /** The shortest move along `up` alone. */
  wayUp: number;
  /** The same against `up`. Both are positive. */
  wayDown: number;
}

export interface WorldTriangle {
  collider: Collider | null;
  triangle: number;
  material: number;
  /** On its anticlockwise side. */
  normal: Vec3;
  corners: Pos[];
}

export interface DebugItem {
  kind: DebugKind;
  /** What it belongs to. One of `collider` and `mover` is set, and the other is zeros. */
  collider: Collider | null;
  mover: Mover | null;
  triangle: number;
  /** Of a collider's or trigger's triangle, on its anticlockwise side. Else zero. */
  normal: Vec3;
  /** 2 for a line, or 3 for a triangle. */
  pointCount: number;
  points: Pos[];
}

export interface DebugDraw {
  /** 0 0 0 */
  center: Pos;
  /** All the world. What is further than this from `center` along an axis may be left out. */
  reach: number;
  /** false. If set, each triangle comes as three lines. */
  wireframe: boolean;
}

/** Its texts last as long as the program. */
export interface Field {
  /** The member as C spells it, such as "walk.speed". */
  name: string;
  /** Such as "speed". Empty if scenes have none for it. */
  sceneKey: string;
  /** For an enum, a word for each value from 0 up, with spaces between. Otherwise empty. */
  choices: string;
  type: FieldType;
  /** Of values: 1, or 3 for a vector, or the length of an array. */
  count: number;
  unit: Unit;
  /** In bytes, from the start of its group's struct. */
  offset: number;
  /** For each value. Fields may limit each other too, as a radius does a height. */
  lowest: number;
  /** For each value. Fields may limit each other too, as a radius does a height. */
  highest: number;
  /** The first `count` of them. In a longer array, every value has the first. */
  defaultValues: number[];
}

/** A collider and its name. Names are UTF-8, may be empty, and need not be unique. */
export interface LevelCollider {
  collider: Collider | null;
  name: string;
}

export interface LevelInfo {
  /** What fh_level_id gave for the world that was saved. */
  id: bigint;
  /** Points into the level's bytes. */
  name: string;
  version: number;
  shapeCount: number;
  colliderCount: number;
}

/** Where a level goes, for a world that holds several. */
export interface LevelPlacement {
  position: Pos;
  rotation: Quat;
  /** 0. Added to the key of each collider. */
  keyOffset: bigint;
}

/** What a mode is told about one step of one character. It lasts until the callback returns. */
export interface ModeStep {
  character: Character | null;
  mover: Mover | null;
  /** For fh_mover_try_move, and for scratch memory of your own. */
  worker: number;
  dt: number;
  /** For queries: it sees just what blocks this character from the side. */
  filter: Filter;
  /** Where it is, with a unit `up`, as tall as it is now. */
  capsule: Capsule;
  /** Its own, which is relative to what carries it. */
  velocity: Vec3;
  knockback: Vec3;
  carriedVelocity: Vec3;
  facing: Vec3;
  /** The angle about `up` that its ground or carrier has turned it by since its last step. */
  turned: number;
  onGround: boolean;
  /** It is on the ground, or within its coyote time. */
  canJump: boolean;
  /** The input's, made level and no longer than 1. */
  move: Vec3;
  /** The button went down in this step. */
  jumpPressed: boolean;
  /** That, or an unused press is still within jump.bufferTime. */
  jumpWanted: boolean;
  /** Those of input->buttons that went down in this step. */
  buttonsPressed: number;
  /** This mode is the one that moves the character. */
  active: boolean;
  /** s for which it has done so before this step. */
  time: number;
}

/** One step's motion. It comes filled in with what the character would do on foot, so change only what differs. */
export interface Motion {
  /** "walk", or "coast" if the input has ownsVelocity. */
  kind: MotionKind;
  /** The character's. */
  velocity: Vec3;
  /** The character's. Except in a walk, it then becomes part of the velocity. */
  knockback: Vec3;
  /** 0 0 0. Added to this step's displacement and not to the velocity. It is swept too. */
  offset: Vec3;
  /** The input's. */
  move: Vec3;
  /** 0 0 0, which leaves it to the input. */
  facing: Vec3;
  /** 1, or what the input asks for. Here 0 is none. */
  gravityScale: number;
  /** The setting. */
  maxFallSpeed: number;
  /** Zeros. As in Move: it carries the character as ground does, until its next step. */
  carrier: Collider | null;
  /** The input's. */
  crouch: boolean;
  /** air.steps. Off the ground, it goes up a step that is in its way. */
  steps: boolean;
  /** true. The jump button works as it does on foot. */
  mayJump: boolean;
  /** false. The velocity is a jump: it uses up the press, and gives "jumped". */
  jumps: boolean;
  /** false */
  refillsAirJumps: boolean;
  /** "auto" */
  animation: Animation;
  /** 1 s for one pass of a clip of your own. 0 pauses it. */
  clipTime: number;
  /** false. A clip of your own stops at its end. */
  clipPlaysOnce: boolean;
}

/**
 * In each step the modes are asked in order: the active one whether it ends, and each other whether it begins. The
 * first that begins or goes on moves the character, so a mode interrupts those after it. If none does, it is on foot.
 * Your modes come in order of key, before the built-in ones. Any callback may be null.
 */
export interface ModeDef {
  /** Not zero. It names the mode in snapshots, so keep it the same in every build. */
  key: number;
  /** Bytes. They are saved and hashed as they are: leave no padding, pointer or id in them. */
  stateSize: number;
  /** false. It comes after the built-in modes, so that ladders and water interrupt it. */
  yields: boolean;
}

/** A node of a model's tree, with its names as the file spells them. */
export interface NamedNode {
  /** A node whose name is null or empty goes by its parent's. */
  name: string;
  /** Null if the node has no mesh, and empty if its mesh has no name. */
  meshName: string;
  /** An earlier node, or NO_INDEX. */
  parent: number;
}

/** What becomes of a node's own mesh. */
export interface NodeRole {
  collision: Collision;
  /** It is not drawn. */
  hidden: boolean;
  /** Its own name or its mesh's is a collider name. */
  marked: boolean;
}

export interface Pose {
  position: Pos;
  rotation: Quat;
}

/** The velocity, the spin and the travel add up. All are in the world's axes. */
export interface PlatformMotion {
  /** Where it is at time zero. */
  home: Pose;
  /** 0 0 0. m/s, for ever. */
  velocity: Pos;
  /** 0 0 0. It turns about this axis, at this vector's length in radians a second. */
  spin: Pos;
  /** 0 0 0. It goes this far from home and back, again and again. */
  travel: Pos;
  /** 1 s, for each way. Above zero. */
  travelTime: number;
  /** 0 s, at each end of the travel. */
  pause: number;
  /** 0 s, before the travel first begins. */
  delay: number;
}

export interface TriggerEvent {
  kind: TriggerEventKind;
  trigger: Collider | null;
  mover: Mover | null;
  triggerKey: bigint;
  moverKey: bigint;
}

/** One end's view of a connection. The counts are totals. */
export interface NetStats {
  /** s, smoothed. */
  roundTrip: number;
  /** The share of the other end's packets that did not arrive, over the last few seconds. */
  loss: number;
  bytesSent: bigint;
  bytesReceived: bigint;
  /** Packets that were dropped because their checksum or their content was wrong... */
  damaged: number;
  /** ...because a newer one had brought all that they held... */
  late: number;
  /** ...because they had arrived before... */
  repeated: number;
  /** ...or because they were of another program, connection or session. */
  foreign: number;
  /** Ticks in which the server stood in for an input that had not arrived. */
  missedInputs: number;
  /** Times that news from the server moved the player's own character. The client counts. */
  corrections: number;
  /** Times that the client's hash differed from the server's, and it was sent all state. */
  desyncs: number;
}

export interface ServerDef {
  /** "". The level's name. A client with another name or other colliders is refused. */
  level: string;
  /** 60 ticks a second, from 10 to 240. Clients take it from the server. */
  tickRate: number;
  /** 20. About how many times a second each client is sent a packet. */
  snapshotRate: number;
  /** 1200 bytes. Neither end makes a larger packet. */
  packetSize: number;
  /** 64 */
  maxPlayers: number;
  /** 5 s of silence, after which the server drops a player and a client joins again. */
  timeout: number;
  /** 0, which is no limit. m from a player's character within which others are relevant. */
  viewDistance: number;
  /**
   * 2 m. A client draws characters this near its own where it predicts them. From three times as far, it draws them
   * where they really were a moment ago, and in between it blends the two times. With 0 all are drawn in the past.
   */
  nearDistance: number;
  /** 0.5 s, up to 1. Casts look no further into the past, and neither do clients. */
  rewindTime: number;
}

export interface ServerEvent {
  kind: ServerEventKind;
  connection: number;
  /** The one that a player who left had. Otherwise zeros. */
  character: Character | null;
}

/** A player as of the last step. */
export interface PlayerState {
  /** Zeros for a spectator. */
  character: Character | null;
  /** What the step took from the client. */
  input: CharacterInput;
  /** The input had not arrived, so this is a stand-in, with no data. */
  inputMissed: boolean;
  dataSize: number;
  /** Your own bytes, as the client sent them: check them. */
  data: number[];
  stats: NetStats;
}

export interface ServerState {
  /** Of the last step. The first is 1. */
  tick: number;
  playerCount: number;
  /** Requests to join that came from another release or level, or found the server full. */
  refusals: number;
  /** The sums for all connections, past ones too. `roundTrip` and `loss` are 0. */
  stats: NetStats;
}

export interface ClientDef {
  /** "". As the server's. */
  level: string;
  /** 0.035 s by which inputs should reach the server early, on top of the link's jitter. */
  inputMargin: number;
  /** 1 m/s. The fastest that the drawn character slides to where a correction put it. */
  correctionSpeed: number;
  /** 3 m. A larger correction is shown at once. */
  snapDistance: number;
}

export interface ClientState {
  status: ClientStatus;
  /** The player's own, in the client's world. Zeros until the server gives it one. */
  character: Character | null;
  /** 0 until the server has answered. */
  tickRate: number;
  /** That the client's world is at. */
  tick: number;
  /** The last that the server has told of. Later ones are predicted. */
  confirmedTick: number;
  /** As fh_clock_blend, for things of your own that you draw between the last two ticks. */
  blend: number;
  /** In total. */
  replayedTicks: number;
  stats: NetStats;
}

/** How to draw a character or a mover in this frame: between ticks, and with corrections smoothed away. */
export interface DrawnPose {
  key: bigint;
  /** Zeros for a mover that has none. */
  character: Character | null;
  mover: Mover | null;
  /** It is the player's character. */
  own: boolean;
  /** It has just appeared or teleported, so a camera should cut. */
  snapped: boolean;
  position: Pos;
  /** For a model that faces +Z with +Y up. */
  rotation: Quat;
  height: number;
  /** m. Add it to the position, along the model's up, and stairs look smooth. */
  stepOffset: number;
  animation: Animation;
  animationPhase: number;
}

export interface ClientEvent {
  key: bigint;
  character: Character | null;
  own: boolean;
  /** Bits of Event. */
  flags: number;
  /** With "landed". */
  impactSpeed: number;
}

/**
 * The last time that the client's hash differed from the server's. The server then sent all its state, and the client
 * compared the two.
 */
export interface Desync {
  /** The last whose hashes were compared and agreed. */
  agreedTick: number;
  /** The first whose hashes differed. */
  tick: number;
  /** That the values below are of. */
  comparedTick: number;
  /** The key is a collider's, and not a character's or a mover's. */
  ofCollider: boolean;
  key: bigint;
  /**
   * Such as "walk.speed" or "position". It is "missing" for what the client's world lacks, "shape" for a collider of
   * another shape, and "fixed", with a key of KEY_AUTO, if the fixed colliders differ. It is empty if the two agreed
   * again by then. The text lasts as long as the program.
   */
  field: string;
  /** The first of the field's numbers that differs. */
  serverValue: number;
  /** The first of the field's numbers that differs. */
  clientValue: number;
}

/** A collider whose motion repeats. Neighbours in the list that have the same `body` share one pose. */
export interface SurveyPlatform {
  collider: Collider | null;
  /** Your own number for what moves, which `pose` is asked about. */
  body: number;
  /** s */
  period: number;
  /** s from tick 0 until the motion starts to repeat. */
  delay: number;
}

/** The lists are copied. `context` must outlive the survey. */
export interface SurveyDef {
  settings: CharacterSettings;
  /** 1/60 s. The tick that the game runs at. */
  dt: number;
  /** "jump" */
  buttons: number;
  /** 0, which is 2.5 radii. Metres between places on open ground. */
  spacing: number;
  startCount: number;
  goalCount: number;
  /** 0.5 m. Feet that come this near to a goal have reached it. */
  goalDistance: number;
  platformCount: number;
  /** 200 million steps of the character. Time is counted in these, so that results repeat. */
  maxSteps: bigint;
  /** 512 MiB, apart from each worker's copy of the colliders. */
  maxBytes: bigint;
  /** 1. As for a world. The result is the same with any number. */
  workerCount: number;
  /** false. If set, it goes no further from any place that is outside this box. */
  bounded: boolean;
  lower: Pos;
  upper: Pos;
}

export interface SurveyInfo {
  status: SurveyStatus;
  placeCount: number;
  linkCount: number;
  /** Places from which it has yet to walk. */
  unexploredCount: number;
  /** 0 while it runs. */
  findingCount: number;
  goalCount: number;
  /** m */
  spacing: number;
  steps: bigint;
  bytes: bigint;
  /** Places outside the def's bounds that it came to. 0 while it runs. */
  outsideCount: number;
}

export interface Place {
  /** Of the feet. On a platform, as of tick 0. */
  position: Pos;
  kind: PlaceKind;
  /** Into the def's platforms: the first of the body that carries it. Or SURVEY_NONE. */
  platform: number;
  swimming: boolean;
  /** There is no room to stand up. */
  crouched: boolean;
}

/** It goes one way. */
export interface Link {
  /** Places. */
  from: number;
  /** Places. */
  to: number;
  kind: LinkKind;
  /** Those that it takes. */
  buttons: number;
  /** s, from rest. */
  duration: number;
  /** It is known to work from a start that is a little off too. */
  hasMargin: boolean;
}

/** What Detour calls an off-mesh connection. It goes one way. */
export interface OffMeshLink {
  start: Pos;
  end: Pos;
  kind: LinkKind;
  /** m from each end, within which to look for the mesh. */
  radius: number;
}

/** Falls come first, the smallest of them first. */
export interface Finding {
  kind: FindingKind;
  position: Pos;
  /** The bounds of the edge, or of the trap's places. */
  lower: Pos;
  /** The bounds of the edge, or of the trap's places. */
  upper: Pos;
  proof: number;
}

export interface Goal {
  status: GoalStatus;
  /** To the goal, or else to the place that is nearest to it. SURVEY_NONE if there is no place. */
  proof: number;
  /** Where the proof ends. */
  nearest: Pos;
}

export interface RouteRules {
  /** true. If not, it takes no link that needs the jump button. */
  jumps: boolean;
  /** true */
  ladders: boolean;
  /** true */
  swims: boolean;
  /** true. On platforms. */
  rides: boolean;
  /** true */
  pads: boolean;
  /** MAX_DISPLACEMENT. The most metres by which a drop or a jump may end below its start. */
  longestDrop: number;
  /** 1. Multiplies the cost of wading and swimming. From 1 to MAX_ROUTE_COST. */
  waterCost: number;
  /**
   * false. fh_route_set_goal finds the way from everywhere at once, and followers only read it. That is quicker when
   * dozens share the route.
   */
  shared: boolean;
}

export interface PathCorner {
  position: Pos;
  /** How it goes on to the next corner. */
  onward: LinkKind;
}

export interface RoutePath {
  /** With both ends. */
  cornerCount: number;
  /** m, from corner to corner. */
  length: number;
  /** s, roughly. */
  duration: number;
}

/** How far one character has got. Begin with zeros. It is plain data, so copy it along with a snapshot. */
export interface Follower {
  opaque: bigint[];
}

export interface Steering {
  /** For the next tick. */
  input: CharacterInput;
  status: RouteStatus;
  /** s, roughly. 0 if there is no way. */
  timeLeft: number;
}

export interface Mismatch {
  kind: MismatchKind;
  /** Of the collider or the mover that the kind names. */
  key: bigint;
  /** Of the mover that lost it. Zero for the other kinds. */
  moverKey: bigint;
}

export interface StartDef {
  /** Of who is to start there. */
  settings: MoverSettings;
  /** -MAX_COORDINATE. No floor below this height, along `up`, is chosen. */
  killHeight: number;
}

export interface Start {
  /** Of the feet. */
  position: Pos;
  /** As a character's. It faces the longest way that can be walked. */
  yaw: number;
  /** If not, no floor has room to stand, and the position is above the middle of the level. */
  onFloor: boolean;
}
