/* Written by scripts/generate-bindings from the public headers and the field table. Do not edit. */
export const VERSION_MAJOR = 0;
export const VERSION_MINOR = 3;
export const VERSION_PATCH = 0;
/** Structs change only with this. */
export const LAYOUT_VERSION = 3;
export const INPUT_AXES = 4;
/** What this release writes. Every later one reads it. */
export const LEVEL_VERSION = 1;
export const PI = 3.141592653589793;
/** in one world */
export const MAX_MODES = 16;
/** bytes for all of a world's modes together, each rounded up to a multiple of 8 */
export const MAX_MODE_STATE = 96;
export const MAX_CONTACTS = 8;
/** m */
export const MIN_RADIUS = 0.0010000000474974513;
/** m */
export const MAX_HEIGHT = 1000;
/** m, along each axis, in one move */
export const MAX_DISPLACEMENT = 100000;
/** As an index of a node or a clip: none. */
export const NO_INDEX = 4294967295;
/** The built-in values of Animation, from zero up. */
export const ANIMATION_COUNT = 16;
/** bytes */
export const MIN_PACKET_SIZE = 256;
/** bytes. A buffer of this size holds any packet. */
export const MAX_PACKET_SIZE = 1400;
/** bytes of your own with one input */
export const MAX_INPUT_DATA = 32;
/** bytes */
export const MAX_LEVEL_NAME = 63;
export const MAX_PLAYERS = 65536;
/** characters and movers that one client has at a time */
export const MAX_RELEVANT = 256;
/** that are not fixed, in a server's world */
export const MAX_SHARED_COLLIDERS = 4096;
export const MAX_PROBE_RAYS = 5;
export const MAX_ROUTE_COST = 1000;
/** that have a cost other than 1, in one route */
export const MAX_ROUTE_MATERIALS = 16;
/** What this release writes. Every later one reads it. */
export const SNAPSHOT_VERSION = 3;
export const CHARACTER_SNAPSHOT_BUDGET = 512;
/** As the index of a place, a platform or a proof: there is none. */
export const SURVEY_NONE = 4294967295;
/** that one mover is in, enters or leaves in one tick */
export const MAX_TRIGGERS_MET = 16;
/** m, along each axis of the world */
export const MAX_COORDINATE = 1000000000;
/** m, for a vertex in its shape, before and after scaling */
export const MAX_EXTENT = 10000000;
/** in one mesh; also the most points for one hull */
export const MAX_TRIANGLES = 100000000;
/** each of shapes, colliders and movers, in one world */
export const MAX_OBJECTS = 16000000;
export const MAX_WORKERS = 256;
/** m/s. As a character's `maxSpeed` it means no cap. */
export const MAX_SPEED = 10000;
/** s */
export const MIN_TIME_STEP = 9.999999974752427e-07;
/** s */
export const MAX_TIME_STEP = 1;
export const ALL_LAYERS = 4294967295;
/** As a key in a definition: the world picks one, from 2^63 up in order of creation. */
export const KEY_AUTO = 18446744073709551615n;

/** Bits of CharacterEvents.flags and ClientEvent.flags. Each is set in the step in which the thing begins. */
export const EventFlags = {
  jumped: 1,
  landed: 2,
  /** By a jump too. */
  leftGround: 4,
  hitWall: 8,
  hitCeiling: 16,
  /** Once for each step, up or down. */
  stepped: 32,
  crushed: 64,
  respawned: 128,
  /** By its ground. */
  launched: 256,
  /** From one of your modes to another too. */
  changedLocomotion: 512,
  /** A mode gave a value out of range, so the step was taken on foot. */
  modeFailed: 1024,
} as const;

/** Bits of Filter.kinds. A shape's bit is 1 << its ShapeKind. */
export const QueryKindFlags = {
  meshes: 1,
  hulls: 2,
  boxes: 4,
  heightFields: 8,
  /** Of every kind of shape, but no triggers. */
  colliders: 65535,
  /** Characters and puppets too. */
  movers: 65536,
  /** Of any shape. */
  triggers: 131072,
} as const;

/** Bits of SurveyDef.buttons: what may be pressed, besides the move. */
export const SurveyButtonFlags = {
  jump: 1,
  sprint: 2,
  crouch: 4,
  dropThrough: 8,
} as const;

/** The number that C has for each name. A column of a crowd's state holds these. */
export const enums = {
  result: {
    ok: 0,
    null: 1,
    invalid: 2,
    staleId: 3,
    duplicateKey: 4,
    notFound: 5,
    limit: 6,
    outOfMemory: 7,
    capacity: 8,
    badSnapshot: 9,
    layout: 10,
    badLevel: 11,
  },
  simd: {
    best: 0,
    none: 1,
    sse2: 2,
    avx2: 3,
    neon: 4,
    wasm: 5,
  },
  shapeKind: {
    mesh: 0,
    hull: 1,
    box: 2,
    heightField: 3,
  },
  indexType: {
    uint32: 0,
    uint16: 1,
  },
  volume: {
    plain: 0,
    ladder: 1,
    water: 2,
  },
  contactKind: {
    floor: 0,
    wall: 1,
    ceiling: 2,
  },
  moveMode: {
    walk: 0,
    fly: 1,
  },
  rootMotion: {
    off: 0,
    level: 1,
    full: 2,
  },
  locomotion: {
    onFoot: 0,
    climbing: 1,
    swimming: 2,
    flying: 3,
    mantling: 4,
    wallJumping: 5,
    wallSliding: 6,
    wallRunning: 7,
    sliding: 8,
    custom: 255,
  },
  animation: {
    idle: 0,
    run: 1,
    jump: 2,
    fall: 3,
    crouch: 4,
    sneak: 5,
    climb: 6,
    swim: 7,
    fly: 8,
    mantle: 9,
    hang: 10,
    shimmy: 11,
    wallJump: 12,
    wallSlide: 13,
    wallRun: 14,
    slide: 15,
    auto: 255,
  },
  probePattern: {
    center: 0,
    twoRays: 1,
    fourRays: 2,
    fiveRays: 3,
  },
  debugKind: {
    collider: 0,
    trigger: 1,
    mover: 2,
    contact: 3,
    ground: 4,
  },
  fieldGroup: {
    character: 0,
    mover: 1,
    collider: 2,
    input: 3,
  },
  fieldType: {
    bool: 0,
    uint8: 1,
    uint16: 2,
    uint32: 3,
    float: 4,
    double: 5,
  },
  unit: {
    none: 0,
    bits: 1,
    metres: 2,
    seconds: 3,
    metresPerSecond: 4,
    metresPerSecondSquared: 5,
    radians: 6,
    radiansPerSecond: 7,
  },
  motionKind: {
    walk: 0,
    coast: 1,
    free: 2,
  },
  collision: {
    usual: 0,
    mesh: 1,
    hull: 2,
    box: 3,
    none: 4,
  },
  triggerEventKind: {
    entered: 0,
    left: 1,
    tooMany: 2,
  },
  serverEventKind: {
    joined: 0,
    left: 1,
  },
  clientStatus: {
    joining: 0,
    playing: 1,
    refused: 2,
  },
  surveyStatus: {
    running: 0,
    complete: 1,
    stopped: 2,
    outOfSteps: 3,
    outOfMemory: 4,
  },
  placeKind: {
    returns: 0,
    falls: 1,
    trapped: 2,
    unsettled: 3,
  },
  linkKind: {
    walk: 0,
    drop: 1,
    jump: 2,
    ladder: 3,
    swim: 4,
    mantle: 5,
    pad: 6,
    ride: 7,
  },
  findingKind: {
    fall: 0,
    trap: 1,
  },
  goalStatus: {
    reached: 0,
    unreachable: 1,
    unsettled: 2,
  },
  routeStatus: {
    moving: 0,
    waiting: 1,
    arrived: 2,
    noWay: 3,
    blocked: 4,
  },
  mismatchKind: {
    colliderMissing: 0,
    colliderExtra: 1,
    colliderChanged: 2,
    moverMissing: 3,
    moverExtra: 4,
    moverChanged: 5,
    fixedChanged: 6,
    lostCollider: 7,
    lostMover: 8,
  },
} as const;
