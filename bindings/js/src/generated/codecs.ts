/* Written by scripts/generate-bindings from the public headers and the field table. Do not edit. */
import * as check from "../runtime/check.js";
import { type Codec, Names, fresh, numbered, readKey, resize } from "../runtime/codec.js";
import { withJson } from "../runtime/json.js";
import { memory, readText } from "../runtime/memory.js";
import { c } from "../runtime/module.js";
import { pos, quat, vec3 } from "../runtime/vectors.js";
import { enums } from "./constants.js";
import type * as types from "./types.js";

export const result = new Names<types.Result>(enums.result);
export const simd = new Names<types.Simd>(enums.simd);
export const shapeKind = new Names<types.ShapeKind>(enums.shapeKind);
export const indexType = new Names<types.IndexType>(enums.indexType);
export const volume = new Names<types.Volume>(enums.volume);
export const contactKind = new Names<types.ContactKind>(enums.contactKind);
export const moveMode = new Names<types.MoveMode>(enums.moveMode);
export const rootMotion = new Names<types.RootMotion>(enums.rootMotion);
export const locomotion = new Names<types.Locomotion>(enums.locomotion);
export const animation = new Names<types.Animation>({ ...enums.animation, ...numbered("custom", 256, 511) });
export const probePattern = new Names<types.ProbePattern>(enums.probePattern);
export const debugKind = new Names<types.DebugKind>(enums.debugKind);
export const fieldGroup = new Names<types.FieldGroup>(enums.fieldGroup);
export const fieldType = new Names<types.FieldType>(enums.fieldType);
export const unit = new Names<types.Unit>(enums.unit);
export const motionKind = new Names<types.MotionKind>(enums.motionKind);
export const collision = new Names<types.Collision>(enums.collision);
export const triggerEventKind = new Names<types.TriggerEventKind>(enums.triggerEventKind);
export const serverEventKind = new Names<types.ServerEventKind>(enums.serverEventKind);
export const clientStatus = new Names<types.ClientStatus>(enums.clientStatus);
export const surveyStatus = new Names<types.SurveyStatus>(enums.surveyStatus);
export const placeKind = new Names<types.PlaceKind>(enums.placeKind);
export const linkKind = new Names<types.LinkKind>(enums.linkKind);
export const findingKind = new Names<types.FindingKind>(enums.findingKind);
export const goalStatus = new Names<types.GoalStatus>(enums.goalStatus);
export const routeStatus = new Names<types.RouteStatus>(enums.routeStatus);
export const mismatchKind = new Names<types.MismatchKind>(enums.mismatchKind);

export const worldDef: Codec<types.WorldDef> = {
  name: "WorldDef",
  size: 28,
  reset: (at) => { c.fh_default_world_def(at); },
  make: () => ({
    simd: simd.first,
    workerCount: 0,
  }),
  read(at, out) {
    const view = memory();
    out.simd = simd.nameOf(view.getInt32(at + 12, true));
    out.workerCount = view.getUint32(at + 16, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "allocator": break;
        case "simd": if (value.simd !== undefined) view.setInt32(at + 12, simd.numberOf(value.simd, "WorldDef.simd"), true); break;
        case "workerCount": if (value.workerCount !== undefined) view.setUint32(at + 16, check.word(value.workerCount, "WorldDef.workerCount"), true); break;
        case "parallelFor": break;
        default: throw check.unknown(key, label, ["simd", "workerCount"]);
      }
    }
  },
};

export const meshDef: Codec<types.MeshDef> = {
  name: "MeshDef",
  size: 28,
  reset: (at) => { c.fh_default_mesh_def(at); },
  make: () => ({
    vertexCount: 0,
    vertexStride: 0,
    indexCount: 0,
    indexType: indexType.first,
  }),
  read(at, out) {
    const view = memory();
    out.vertexCount = view.getUint32(at + 4, true);
    out.vertexStride = view.getUint32(at + 8, true);
    out.indexCount = view.getUint32(at + 16, true);
    out.indexType = indexType.nameOf(view.getInt32(at + 20, true));
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "vertices": break;
        case "vertexCount": if (value.vertexCount !== undefined) view.setUint32(at + 4, check.word(value.vertexCount, "MeshDef.vertexCount"), true); break;
        case "vertexStride": if (value.vertexStride !== undefined) view.setUint32(at + 8, check.word(value.vertexStride, "MeshDef.vertexStride"), true); break;
        case "indices": break;
        case "indexCount": if (value.indexCount !== undefined) view.setUint32(at + 16, check.word(value.indexCount, "MeshDef.indexCount"), true); break;
        case "indexType": if (value.indexType !== undefined) view.setInt32(at + 20, indexType.numberOf(value.indexType, "MeshDef.indexType"), true); break;
        case "materials": break;
        default: throw check.unknown(key, label, ["vertexCount", "vertexStride", "indexCount", "indexType"]);
      }
    }
  },
};

export const hullDef: Codec<types.HullDef> = {
  name: "HullDef",
  size: 12,
  reset: (at) => { c.fh_default_hull_def(at); },
  make: () => ({
    pointCount: 0,
    pointStride: 0,
  }),
  read(at, out) {
    const view = memory();
    out.pointCount = view.getUint32(at + 4, true);
    out.pointStride = view.getUint32(at + 8, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "points": break;
        case "pointCount": if (value.pointCount !== undefined) view.setUint32(at + 4, check.word(value.pointCount, "HullDef.pointCount"), true); break;
        case "pointStride": if (value.pointStride !== undefined) view.setUint32(at + 8, check.word(value.pointStride, "HullDef.pointStride"), true); break;
        default: throw check.unknown(key, label, ["pointCount", "pointStride"]);
      }
    }
  },
};

export const boxDef: Codec<types.BoxDef> = {
  name: "BoxDef",
  size: 24,
  reset: (at) => { c.fh_default_box_def(at); },
  make: () => ({
    center: vec3.make(),
    size: vec3.make(),
  }),
  read(at, out) {
    vec3.read(at + 0, out.center);
    vec3.read(at + 12, out.size);
    return out;
  },
  write(at, value, label) {
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "center": if (value.center !== undefined) vec3.write(at + 0, value.center, "BoxDef.center"); break;
        case "size": if (value.size !== undefined) vec3.write(at + 12, value.size, "BoxDef.size"); break;
        default: throw check.unknown(key, label, ["center", "size"]);
      }
    }
  },
};

export const heightFieldDef: Codec<types.HeightFieldDef> = {
  name: "HeightFieldDef",
  size: 28,
  reset: (at) => { c.fh_default_height_field_def(at); },
  make: () => ({
    columns: 0,
    rows: 0,
    spacingX: 0,
    spacingZ: 0,
  }),
  read(at, out) {
    const view = memory();
    out.columns = view.getUint32(at + 4, true);
    out.rows = view.getUint32(at + 8, true);
    out.spacingX = view.getFloat32(at + 12, true);
    out.spacingZ = view.getFloat32(at + 16, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "heights": break;
        case "columns": if (value.columns !== undefined) view.setUint32(at + 4, check.word(value.columns, "HeightFieldDef.columns"), true); break;
        case "rows": if (value.rows !== undefined) view.setUint32(at + 8, check.word(value.rows, "HeightFieldDef.rows"), true); break;
        case "spacingX": if (value.spacingX !== undefined) view.setFloat32(at + 12, check.real(value.spacingX, "HeightFieldDef.spacingX"), true); break;
        case "spacingZ": if (value.spacingZ !== undefined) view.setFloat32(at + 16, check.real(value.spacingZ, "HeightFieldDef.spacingZ"), true); break;
        case "holes": break;
        case "materials": break;
        default: throw check.unknown(key, label, ["columns", "rows", "spacingX", "spacingZ"]);
      }
    }
  },
};

export const shapeInfo: Codec<types.ShapeInfo> = {
  name: "ShapeInfo",
  size: 36,
  reset: null,
  make: () => ({
    kind: shapeKind.first,
    triangleCount: 0,
    lower: vec3.make(),
    upper: vec3.make(),
    bytes: 0,
  }),
  read(at, out) {
    const view = memory();
    out.kind = shapeKind.nameOf(view.getInt32(at + 0, true));
    out.triangleCount = view.getUint32(at + 4, true);
    vec3.read(at + 8, out.lower);
    vec3.read(at + 20, out.upper);
    out.bytes = view.getUint32(at + 32, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "kind": if (value.kind !== undefined) view.setInt32(at + 0, shapeKind.numberOf(value.kind, "ShapeInfo.kind"), true); break;
        case "triangleCount": if (value.triangleCount !== undefined) view.setUint32(at + 4, check.word(value.triangleCount, "ShapeInfo.triangleCount"), true); break;
        case "lower": if (value.lower !== undefined) vec3.write(at + 8, value.lower, "ShapeInfo.lower"); break;
        case "upper": if (value.upper !== undefined) vec3.write(at + 20, value.upper, "ShapeInfo.upper"); break;
        case "bytes": if (value.bytes !== undefined) view.setUint32(at + 32, check.word(value.bytes, "ShapeInfo.bytes"), true); break;
        default: throw check.unknown(key, label, ["kind", "triangleCount", "lower", "upper", "bytes"]);
      }
    }
  },
};

export const triangle: Codec<types.Triangle> = {
  name: "Triangle",
  size: 36,
  reset: null,
  make: () => ({
    corners: Array.from({ length: 3 }, () => vec3.make()),
  }),
  read(at, out) {
    for (let i = 0; i < out.corners.length; i++) vec3.read(at + 0 + i * 12, out.corners[i]);
    return out;
  },
  write(at, value, label) {
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "corners": if (value.corners !== undefined) for (let i = check.length(value.corners, 3, "Triangle.corners"); i-- > 0; ) vec3.write(at + 0 + i * 12, value.corners[i], "Triangle.corners"); break;
        default: throw check.unknown(key, label, ["corners"]);
      }
    }
  },
};

export const surface: Codec<types.Surface> = {
  name: "Surface",
  size: 32,
  reset: null,
  make: () => ({
    grip: 0,
    conveyor: vec3.make(),
    launch: vec3.make(),
    oneWay: false,
    standable: false,
    material: 0,
  }),
  read(at, out) {
    const view = memory();
    out.grip = view.getFloat32(at + 0, true);
    vec3.read(at + 4, out.conveyor);
    vec3.read(at + 16, out.launch);
    out.oneWay = view.getUint8(at + 28) !== 0;
    out.standable = view.getUint8(at + 29) !== 0;
    out.material = view.getUint16(at + 30, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "grip": if (value.grip !== undefined) view.setFloat32(at + 0, check.real(value.grip, "Surface.grip"), true); break;
        case "conveyor": if (value.conveyor !== undefined) vec3.write(at + 4, value.conveyor, "Surface.conveyor"); break;
        case "launch": if (value.launch !== undefined) vec3.write(at + 16, value.launch, "Surface.launch"); break;
        case "oneWay": if (value.oneWay !== undefined) view.setUint8(at + 28, check.flag(value.oneWay, "Surface.oneWay")); break;
        case "standable": if (value.standable !== undefined) view.setUint8(at + 29, check.flag(value.standable, "Surface.standable")); break;
        case "material": if (value.material !== undefined) view.setUint16(at + 30, check.short(value.material, "Surface.material"), true); break;
        default: throw check.unknown(key, label, ["grip", "conveyor", "launch", "oneWay", "standable", "material"]);
      }
    }
  },
};

export const colliderSettings: Codec<types.ColliderSettings> = {
  name: "ColliderSettings",
  size: 68,
  reset: null,
  make: () => ({
    enabled: false,
    trigger: false,
    layers: 0,
    mask: 0,
    scale: vec3.make(),
    surface: surface.make(),
    volume: volume.first,
    passive: false,
  }),
  read(at, out, ids) {
    const view = memory();
    out.enabled = view.getUint8(at + 0) !== 0;
    out.trigger = view.getUint8(at + 1) !== 0;
    out.layers = view.getUint32(at + 4, true);
    out.mask = view.getUint32(at + 8, true);
    vec3.read(at + 12, out.scale);
    surface.read(at + 24, out.surface, ids);
    out.volume = volume.nameOf(view.getInt32(at + 56, true));
    out.passive = view.getUint8(at + 64) !== 0;
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "enabled": if (value.enabled !== undefined) view.setUint8(at + 0, check.flag(value.enabled, "ColliderSettings.enabled")); break;
        case "trigger": if (value.trigger !== undefined) view.setUint8(at + 1, check.flag(value.trigger, "ColliderSettings.trigger")); break;
        case "layers": if (value.layers !== undefined) view.setUint32(at + 4, check.word(value.layers, "ColliderSettings.layers"), true); break;
        case "mask": if (value.mask !== undefined) view.setUint32(at + 8, check.word(value.mask, "ColliderSettings.mask"), true); break;
        case "scale": if (value.scale !== undefined) vec3.write(at + 12, value.scale, "ColliderSettings.scale"); break;
        case "surface": if (value.surface !== undefined) surface.write(at + 24, value.surface, "ColliderSettings.surface", ids); break;
        case "volume": if (value.volume !== undefined) view.setInt32(at + 56, volume.numberOf(value.volume, "ColliderSettings.volume"), true); break;
        case "passive": if (value.passive !== undefined) view.setUint8(at + 64, check.flag(value.passive, "ColliderSettings.passive")); break;
        default: throw check.unknown(key, label, ["enabled", "trigger", "layers", "mask", "scale", "surface", "volume", "passive"]);
      }
    }
  },
};

export const colliderDef: Codec<types.ColliderDef> = {
  name: "ColliderDef",
  size: 128,
  reset: (at) => { c.fh_default_collider_def(at); },
  make: () => withJson({
    shape: null,
    position: pos.make(),
    rotation: quat.make(),
    key: 0n,
    settings: colliderSettings.make(),
    fixed: false,
  }),
  read(at, out, ids) {
    const view = memory();
    out.shape = ids.shape.read(at + 0);
    pos.read(at + 8, out.position);
    quat.read(at + 32, out.rotation);
    out.key = readKey(at + 48, out.key);
    colliderSettings.read(at + 56, out.settings, ids);
    out.fixed = view.getUint8(at + 124) !== 0;
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "shape": if (value.shape !== undefined) ids.shape.write(at + 0, value.shape, "ColliderDef.shape"); break;
        case "position": if (value.position !== undefined) pos.write(at + 8, value.position, "ColliderDef.position"); break;
        case "rotation": if (value.rotation !== undefined) quat.write(at + 32, value.rotation, "ColliderDef.rotation"); break;
        case "key": if (value.key !== undefined) view.setBigUint64(at + 48, check.key(value.key, "ColliderDef.key"), true); break;
        case "settings": if (value.settings !== undefined) colliderSettings.write(at + 56, value.settings, "ColliderDef.settings", ids); break;
        case "fixed": if (value.fixed !== undefined) view.setUint8(at + 124, check.flag(value.fixed, "ColliderDef.fixed")); break;
        default: throw check.unknown(key, label, ["shape", "position", "rotation", "key", "settings", "fixed"]);
      }
    }
  },
};

export const colliderState: Codec<types.ColliderState> = {
  name: "ColliderState",
  size: 64,
  reset: null,
  make: () => withJson({
    shape: null,
    position: pos.make(),
    rotation: quat.make(),
    key: 0n,
    fixed: false,
  }),
  read(at, out, ids) {
    const view = memory();
    out.shape = ids.shape.read(at + 0);
    pos.read(at + 8, out.position);
    quat.read(at + 32, out.rotation);
    out.key = readKey(at + 48, out.key);
    out.fixed = view.getUint8(at + 56) !== 0;
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "shape": if (value.shape !== undefined) ids.shape.write(at + 0, value.shape, "ColliderState.shape"); break;
        case "position": if (value.position !== undefined) pos.write(at + 8, value.position, "ColliderState.position"); break;
        case "rotation": if (value.rotation !== undefined) quat.write(at + 32, value.rotation, "ColliderState.rotation"); break;
        case "key": if (value.key !== undefined) view.setBigUint64(at + 48, check.key(value.key, "ColliderState.key"), true); break;
        case "fixed": if (value.fixed !== undefined) view.setUint8(at + 56, check.flag(value.fixed, "ColliderState.fixed")); break;
        default: throw check.unknown(key, label, ["shape", "position", "rotation", "key", "fixed"]);
      }
    }
  },
};

export const cameraSettings: Codec<types.CameraSettings> = {
  name: "CameraSettings",
  size: 48,
  reset: null,
  make: () => ({
    up: vec3.make(),
    height: 0,
    radius: 0,
    distance: 0,
    minPitch: 0,
    maxPitch: 0,
    glideTime: 0,
    maxLag: 0,
    returnTime: 0,
    mask: 0,
  }),
  read(at, out) {
    const view = memory();
    vec3.read(at + 0, out.up);
    out.height = view.getFloat32(at + 12, true);
    out.radius = view.getFloat32(at + 16, true);
    out.distance = view.getFloat32(at + 20, true);
    out.minPitch = view.getFloat32(at + 24, true);
    out.maxPitch = view.getFloat32(at + 28, true);
    out.glideTime = view.getFloat32(at + 32, true);
    out.maxLag = view.getFloat32(at + 36, true);
    out.returnTime = view.getFloat32(at + 40, true);
    out.mask = view.getUint32(at + 44, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "up": if (value.up !== undefined) vec3.write(at + 0, value.up, "CameraSettings.up"); break;
        case "height": if (value.height !== undefined) view.setFloat32(at + 12, check.real(value.height, "CameraSettings.height"), true); break;
        case "radius": if (value.radius !== undefined) view.setFloat32(at + 16, check.real(value.radius, "CameraSettings.radius"), true); break;
        case "distance": if (value.distance !== undefined) view.setFloat32(at + 20, check.real(value.distance, "CameraSettings.distance"), true); break;
        case "minPitch": if (value.minPitch !== undefined) view.setFloat32(at + 24, check.real(value.minPitch, "CameraSettings.minPitch"), true); break;
        case "maxPitch": if (value.maxPitch !== undefined) view.setFloat32(at + 28, check.real(value.maxPitch, "CameraSettings.maxPitch"), true); break;
        case "glideTime": if (value.glideTime !== undefined) view.setFloat32(at + 32, check.real(value.glideTime, "CameraSettings.glideTime"), true); break;
        case "maxLag": if (value.maxLag !== undefined) view.setFloat32(at + 36, check.real(value.maxLag, "CameraSettings.maxLag"), true); break;
        case "returnTime": if (value.returnTime !== undefined) view.setFloat32(at + 40, check.real(value.returnTime, "CameraSettings.returnTime"), true); break;
        case "mask": if (value.mask !== undefined) view.setUint32(at + 44, check.word(value.mask, "CameraSettings.mask"), true); break;
        default: throw check.unknown(key, label, ["up", "height", "radius", "distance", "minPitch", "maxPitch", "glideTime", "maxLag", "returnTime", "mask"]);
      }
    }
  },
};

export const cameraView: Codec<types.CameraView> = {
  name: "CameraView",
  size: 64,
  reset: null,
  make: () => ({
    position: pos.make(),
    forward: vec3.make(),
    right: vec3.make(),
    up: vec3.make(),
    distance: 0,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 0, out.position);
    vec3.read(at + 24, out.forward);
    vec3.read(at + 36, out.right);
    vec3.read(at + 48, out.up);
    out.distance = view.getFloat32(at + 60, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "CameraView.position"); break;
        case "forward": if (value.forward !== undefined) vec3.write(at + 24, value.forward, "CameraView.forward"); break;
        case "right": if (value.right !== undefined) vec3.write(at + 36, value.right, "CameraView.right"); break;
        case "up": if (value.up !== undefined) vec3.write(at + 48, value.up, "CameraView.up"); break;
        case "distance": if (value.distance !== undefined) view.setFloat32(at + 60, check.real(value.distance, "CameraView.distance"), true); break;
        default: throw check.unknown(key, label, ["position", "forward", "right", "up", "distance"]);
      }
    }
  },
};

export const camera: Codec<types.Camera> = {
  name: "Camera",
  size: 168,
  reset: (at) => { c.fh_default_camera(at); },
  make: () => ({
    settings: cameraSettings.make(),
    heading: vec3.make(),
    pitch: 0,
    view: cameraView.make(),
    following: false,
    feet: pos.make(),
    lag: 0,
    lagSpeed: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    cameraSettings.read(at + 0, out.settings, ids);
    vec3.read(at + 48, out.heading);
    out.pitch = view.getFloat32(at + 60, true);
    cameraView.read(at + 64, out.view, ids);
    out.following = view.getUint8(at + 128) !== 0;
    pos.read(at + 136, out.feet);
    out.lag = view.getFloat32(at + 160, true);
    out.lagSpeed = view.getFloat32(at + 164, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "settings": if (value.settings !== undefined) cameraSettings.write(at + 0, value.settings, "Camera.settings", ids); break;
        case "heading": if (value.heading !== undefined) vec3.write(at + 48, value.heading, "Camera.heading"); break;
        case "pitch": if (value.pitch !== undefined) view.setFloat32(at + 60, check.real(value.pitch, "Camera.pitch"), true); break;
        case "view": if (value.view !== undefined) cameraView.write(at + 64, value.view, "Camera.view", ids); break;
        case "following": if (value.following !== undefined) view.setUint8(at + 128, check.flag(value.following, "Camera.following")); break;
        case "feet": if (value.feet !== undefined) pos.write(at + 136, value.feet, "Camera.feet"); break;
        case "lag": if (value.lag !== undefined) view.setFloat32(at + 160, check.real(value.lag, "Camera.lag"), true); break;
        case "lagSpeed": if (value.lagSpeed !== undefined) view.setFloat32(at + 164, check.real(value.lagSpeed, "Camera.lagSpeed"), true); break;
        default: throw check.unknown(key, label, ["settings", "heading", "pitch", "view", "following", "feet", "lag", "lagSpeed"]);
      }
    }
  },
};

export const stick: Codec<types.Stick> = {
  name: "Stick",
  size: 8,
  reset: null,
  make: () => ({
    right: 0,
    forward: 0,
  }),
  read(at, out) {
    const view = memory();
    out.right = view.getFloat32(at + 0, true);
    out.forward = view.getFloat32(at + 4, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "right": if (value.right !== undefined) view.setFloat32(at + 0, check.real(value.right, "Stick.right"), true); break;
        case "forward": if (value.forward !== undefined) view.setFloat32(at + 4, check.real(value.forward, "Stick.forward"), true); break;
        default: throw check.unknown(key, label, ["right", "forward"]);
      }
    }
  },
};

export const moverSettings: Codec<types.MoverSettings> = {
  name: "MoverSettings",
  size: 60,
  reset: null,
  make: () => ({
    radius: 0,
    height: 0,
    crouchScale: 0,
    up: vec3.make(),
    maxSlope: 0,
    stepHeight: 0,
    snapDistance: 0,
    layers: 0,
    mask: 0,
    flatFooted: false,
    collideMovers: false,
    softContact: false,
    puppet: false,
    weight: 0,
    carriesCharacters: false,
    givesWay: false,
  }),
  read(at, out) {
    const view = memory();
    out.radius = view.getFloat32(at + 0, true);
    out.height = view.getFloat32(at + 4, true);
    out.crouchScale = view.getFloat32(at + 8, true);
    vec3.read(at + 12, out.up);
    out.maxSlope = view.getFloat32(at + 24, true);
    out.stepHeight = view.getFloat32(at + 28, true);
    out.snapDistance = view.getFloat32(at + 32, true);
    out.layers = view.getUint32(at + 36, true);
    out.mask = view.getUint32(at + 40, true);
    out.flatFooted = view.getUint8(at + 44) !== 0;
    out.collideMovers = view.getUint8(at + 45) !== 0;
    out.softContact = view.getUint8(at + 46) !== 0;
    out.puppet = view.getUint8(at + 47) !== 0;
    out.weight = view.getFloat32(at + 52, true);
    out.carriesCharacters = view.getUint8(at + 56) !== 0;
    out.givesWay = view.getUint8(at + 57) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "radius": if (value.radius !== undefined) view.setFloat32(at + 0, check.real(value.radius, "MoverSettings.radius"), true); break;
        case "height": if (value.height !== undefined) view.setFloat32(at + 4, check.real(value.height, "MoverSettings.height"), true); break;
        case "crouchScale": if (value.crouchScale !== undefined) view.setFloat32(at + 8, check.real(value.crouchScale, "MoverSettings.crouchScale"), true); break;
        case "up": if (value.up !== undefined) vec3.write(at + 12, value.up, "MoverSettings.up"); break;
        case "maxSlope": if (value.maxSlope !== undefined) view.setFloat32(at + 24, check.real(value.maxSlope, "MoverSettings.maxSlope"), true); break;
        case "stepHeight": if (value.stepHeight !== undefined) view.setFloat32(at + 28, check.real(value.stepHeight, "MoverSettings.stepHeight"), true); break;
        case "snapDistance": if (value.snapDistance !== undefined) view.setFloat32(at + 32, check.real(value.snapDistance, "MoverSettings.snapDistance"), true); break;
        case "layers": if (value.layers !== undefined) view.setUint32(at + 36, check.word(value.layers, "MoverSettings.layers"), true); break;
        case "mask": if (value.mask !== undefined) view.setUint32(at + 40, check.word(value.mask, "MoverSettings.mask"), true); break;
        case "flatFooted": if (value.flatFooted !== undefined) view.setUint8(at + 44, check.flag(value.flatFooted, "MoverSettings.flatFooted")); break;
        case "collideMovers": if (value.collideMovers !== undefined) view.setUint8(at + 45, check.flag(value.collideMovers, "MoverSettings.collideMovers")); break;
        case "softContact": if (value.softContact !== undefined) view.setUint8(at + 46, check.flag(value.softContact, "MoverSettings.softContact")); break;
        case "puppet": if (value.puppet !== undefined) view.setUint8(at + 47, check.flag(value.puppet, "MoverSettings.puppet")); break;
        case "weight": if (value.weight !== undefined) view.setFloat32(at + 52, check.real(value.weight, "MoverSettings.weight"), true); break;
        case "carriesCharacters": if (value.carriesCharacters !== undefined) view.setUint8(at + 56, check.flag(value.carriesCharacters, "MoverSettings.carriesCharacters")); break;
        case "givesWay": if (value.givesWay !== undefined) view.setUint8(at + 57, check.flag(value.givesWay, "MoverSettings.givesWay")); break;
        default: throw check.unknown(key, label, ["radius", "height", "crouchScale", "up", "maxSlope", "stepHeight", "snapDistance", "layers", "mask", "flatFooted", "collideMovers", "softContact", "puppet", "weight", "carriesCharacters", "givesWay"]);
      }
    }
  },
};

export const moverDef: Codec<types.MoverDef> = {
  name: "MoverDef",
  size: 96,
  reset: (at) => { c.fh_default_mover_def(at); },
  make: () => withJson({
    position: pos.make(),
    key: 0n,
    settings: moverSettings.make(),
  }),
  read(at, out, ids) {
    pos.read(at + 0, out.position);
    out.key = readKey(at + 24, out.key);
    moverSettings.read(at + 32, out.settings, ids);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "MoverDef.position"); break;
        case "key": if (value.key !== undefined) view.setBigUint64(at + 24, check.key(value.key, "MoverDef.key"), true); break;
        case "settings": if (value.settings !== undefined) moverSettings.write(at + 32, value.settings, "MoverDef.settings", ids); break;
        default: throw check.unknown(key, label, ["position", "key", "settings"]);
      }
    }
  },
};

export const ground: Codec<types.Ground> = {
  name: "Ground",
  size: 88,
  reset: null,
  make: () => ({
    collider: null,
    triangle: 0,
    material: 0,
    point: pos.make(),
    normal: vec3.make(),
    faceNormal: vec3.make(),
    velocity: vec3.make(),
    mover: null,
  }),
  read(at, out, ids) {
    const view = memory();
    out.collider = ids.collider.read(at + 0);
    out.triangle = view.getUint32(at + 8, true);
    out.material = view.getUint16(at + 12, true);
    pos.read(at + 16, out.point);
    vec3.read(at + 40, out.normal);
    vec3.read(at + 52, out.faceNormal);
    vec3.read(at + 64, out.velocity);
    out.mover = ids.mover.read(at + 76);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "collider": if (value.collider !== undefined) ids.collider.write(at + 0, value.collider, "Ground.collider"); break;
        case "triangle": if (value.triangle !== undefined) view.setUint32(at + 8, check.word(value.triangle, "Ground.triangle"), true); break;
        case "material": if (value.material !== undefined) view.setUint16(at + 12, check.short(value.material, "Ground.material"), true); break;
        case "point": if (value.point !== undefined) pos.write(at + 16, value.point, "Ground.point"); break;
        case "normal": if (value.normal !== undefined) vec3.write(at + 40, value.normal, "Ground.normal"); break;
        case "faceNormal": if (value.faceNormal !== undefined) vec3.write(at + 52, value.faceNormal, "Ground.faceNormal"); break;
        case "velocity": if (value.velocity !== undefined) vec3.write(at + 64, value.velocity, "Ground.velocity"); break;
        case "mover": if (value.mover !== undefined) ids.mover.write(at + 76, value.mover, "Ground.mover"); break;
        default: throw check.unknown(key, label, ["collider", "triangle", "material", "point", "normal", "faceNormal", "velocity", "mover"]);
      }
    }
  },
};

export const contact: Codec<types.Contact> = {
  name: "Contact",
  size: 72,
  reset: null,
  make: () => ({
    kind: contactKind.first,
    collider: null,
    mover: null,
    triangle: 0,
    material: 0,
    point: pos.make(),
    normal: vec3.make(),
    closingSpeed: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    out.kind = contactKind.nameOf(view.getInt32(at + 0, true));
    out.collider = ids.collider.read(at + 4);
    out.mover = ids.mover.read(at + 12);
    out.triangle = view.getUint32(at + 20, true);
    out.material = view.getUint16(at + 24, true);
    pos.read(at + 32, out.point);
    vec3.read(at + 56, out.normal);
    out.closingSpeed = view.getFloat32(at + 68, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "kind": if (value.kind !== undefined) view.setInt32(at + 0, contactKind.numberOf(value.kind, "Contact.kind"), true); break;
        case "collider": if (value.collider !== undefined) ids.collider.write(at + 4, value.collider, "Contact.collider"); break;
        case "mover": if (value.mover !== undefined) ids.mover.write(at + 12, value.mover, "Contact.mover"); break;
        case "triangle": if (value.triangle !== undefined) view.setUint32(at + 20, check.word(value.triangle, "Contact.triangle"), true); break;
        case "material": if (value.material !== undefined) view.setUint16(at + 24, check.short(value.material, "Contact.material"), true); break;
        case "point": if (value.point !== undefined) pos.write(at + 32, value.point, "Contact.point"); break;
        case "normal": if (value.normal !== undefined) vec3.write(at + 56, value.normal, "Contact.normal"); break;
        case "closingSpeed": if (value.closingSpeed !== undefined) view.setFloat32(at + 68, check.real(value.closingSpeed, "Contact.closingSpeed"), true); break;
        default: throw check.unknown(key, label, ["kind", "collider", "mover", "triangle", "material", "point", "normal", "closingSpeed"]);
      }
    }
  },
};

export const moverState: Codec<types.MoverState> = {
  name: "MoverState",
  size: 168,
  reset: null,
  make: () => withJson({
    position: pos.make(),
    key: 0n,
    height: 0,
    crouched: false,
    onGround: false,
    ground: ground.make(),
    carriedVelocity: vec3.make(),
    crushed: false,
    crusher: null,
    crushDepth: 0,
    attachedTo: null,
  }),
  read(at, out, ids) {
    const view = memory();
    pos.read(at + 0, out.position);
    out.key = readKey(at + 24, out.key);
    out.height = view.getFloat32(at + 32, true);
    out.crouched = view.getUint8(at + 36) !== 0;
    out.onGround = view.getUint8(at + 37) !== 0;
    ground.read(at + 40, out.ground, ids);
    vec3.read(at + 128, out.carriedVelocity);
    out.crushed = view.getUint8(at + 140) !== 0;
    out.crusher = ids.collider.read(at + 144);
    out.crushDepth = view.getFloat32(at + 152, true);
    out.attachedTo = ids.collider.read(at + 156);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "MoverState.position"); break;
        case "key": if (value.key !== undefined) view.setBigUint64(at + 24, check.key(value.key, "MoverState.key"), true); break;
        case "height": if (value.height !== undefined) view.setFloat32(at + 32, check.real(value.height, "MoverState.height"), true); break;
        case "crouched": if (value.crouched !== undefined) view.setUint8(at + 36, check.flag(value.crouched, "MoverState.crouched")); break;
        case "onGround": if (value.onGround !== undefined) view.setUint8(at + 37, check.flag(value.onGround, "MoverState.onGround")); break;
        case "ground": if (value.ground !== undefined) ground.write(at + 40, value.ground, "MoverState.ground", ids); break;
        case "carriedVelocity": if (value.carriedVelocity !== undefined) vec3.write(at + 128, value.carriedVelocity, "MoverState.carriedVelocity"); break;
        case "crushed": if (value.crushed !== undefined) view.setUint8(at + 140, check.flag(value.crushed, "MoverState.crushed")); break;
        case "crusher": if (value.crusher !== undefined) ids.collider.write(at + 144, value.crusher, "MoverState.crusher"); break;
        case "crushDepth": if (value.crushDepth !== undefined) view.setFloat32(at + 152, check.real(value.crushDepth, "MoverState.crushDepth"), true); break;
        case "attachedTo": if (value.attachedTo !== undefined) ids.collider.write(at + 156, value.attachedTo, "MoverState.attachedTo"); break;
        default: throw check.unknown(key, label, ["position", "key", "height", "crouched", "onGround", "ground", "carriedVelocity", "crushed", "crusher", "crushDepth", "attachedTo"]);
      }
    }
  },
};

export const move: Codec<types.Move> = {
  name: "Move",
  size: 32,
  reset: (at) => { c.fh_default_move(at); },
  make: () => ({
    displacement: vec3.make(),
    mode: moveMode.first,
    crouch: false,
    dropThrough: false,
    ledgeGuard: false,
    steps: false,
    noSnap: false,
    liftFeet: false,
    carrier: null,
  }),
  read(at, out, ids) {
    const view = memory();
    vec3.read(at + 0, out.displacement);
    out.mode = moveMode.nameOf(view.getInt32(at + 12, true));
    out.crouch = view.getUint8(at + 16) !== 0;
    out.dropThrough = view.getUint8(at + 17) !== 0;
    out.ledgeGuard = view.getUint8(at + 18) !== 0;
    out.steps = view.getUint8(at + 19) !== 0;
    out.noSnap = view.getUint8(at + 20) !== 0;
    out.liftFeet = view.getUint8(at + 21) !== 0;
    out.carrier = ids.collider.read(at + 24);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "displacement": if (value.displacement !== undefined) vec3.write(at + 0, value.displacement, "Move.displacement"); break;
        case "mode": if (value.mode !== undefined) view.setInt32(at + 12, moveMode.numberOf(value.mode, "Move.mode"), true); break;
        case "crouch": if (value.crouch !== undefined) view.setUint8(at + 16, check.flag(value.crouch, "Move.crouch")); break;
        case "dropThrough": if (value.dropThrough !== undefined) view.setUint8(at + 17, check.flag(value.dropThrough, "Move.dropThrough")); break;
        case "ledgeGuard": if (value.ledgeGuard !== undefined) view.setUint8(at + 18, check.flag(value.ledgeGuard, "Move.ledgeGuard")); break;
        case "steps": if (value.steps !== undefined) view.setUint8(at + 19, check.flag(value.steps, "Move.steps")); break;
        case "noSnap": if (value.noSnap !== undefined) view.setUint8(at + 20, check.flag(value.noSnap, "Move.noSnap")); break;
        case "liftFeet": if (value.liftFeet !== undefined) view.setUint8(at + 21, check.flag(value.liftFeet, "Move.liftFeet")); break;
        case "carrier": if (value.carrier !== undefined) ids.collider.write(at + 24, value.carrier, "Move.carrier"); break;
        default: throw check.unknown(key, label, ["displacement", "mode", "crouch", "dropThrough", "ledgeGuard", "steps", "noSnap", "liftFeet", "carrier"]);
      }
    }
  },
};

export const moveResult: Codec<types.MoveResult> = {
  name: "MoveResult",
  size: 784,
  reset: null,
  make: () => ({
    state: moverState.make(),
    displacement: vec3.make(),
    steppedHeight: 0,
    stepped: false,
    turned: 0,
    hitWall: false,
    hitCeiling: false,
    contactCount: 0,
    contacts: [],
    pad: null,
  }),
  read(at, out, ids) {
    const view = memory();
    moverState.read(at + 0, out.state, ids);
    vec3.read(at + 168, out.displacement);
    out.steppedHeight = view.getFloat32(at + 180, true);
    out.stepped = view.getUint8(at + 184) !== 0;
    out.turned = view.getFloat32(at + 188, true);
    out.hitWall = view.getUint8(at + 192) !== 0;
    out.hitCeiling = view.getUint8(at + 193) !== 0;
    out.contactCount = view.getUint32(at + 196, true);
    out.contacts = resize(out.contacts, view.getUint32(at + 196, true), contact);
    for (let i = 0; i < out.contacts.length; i++) contact.read(at + 200 + i * 72, out.contacts[i], ids);
    out.pad = ids.collider.read(at + 776);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "state": if (value.state !== undefined) moverState.write(at + 0, value.state, "MoveResult.state", ids); break;
        case "displacement": if (value.displacement !== undefined) vec3.write(at + 168, value.displacement, "MoveResult.displacement"); break;
        case "steppedHeight": if (value.steppedHeight !== undefined) view.setFloat32(at + 180, check.real(value.steppedHeight, "MoveResult.steppedHeight"), true); break;
        case "stepped": if (value.stepped !== undefined) view.setUint8(at + 184, check.flag(value.stepped, "MoveResult.stepped")); break;
        case "turned": if (value.turned !== undefined) view.setFloat32(at + 188, check.real(value.turned, "MoveResult.turned"), true); break;
        case "hitWall": if (value.hitWall !== undefined) view.setUint8(at + 192, check.flag(value.hitWall, "MoveResult.hitWall")); break;
        case "hitCeiling": if (value.hitCeiling !== undefined) view.setUint8(at + 193, check.flag(value.hitCeiling, "MoveResult.hitCeiling")); break;
        case "contactCount": if (value.contactCount !== undefined) view.setUint32(at + 196, check.word(value.contactCount, "MoveResult.contactCount"), true); break;
        case "contacts": if (value.contacts !== undefined) for (let i = check.length(value.contacts, 8, "MoveResult.contacts"); i-- > 0; ) contact.write(at + 200 + i * 72, value.contacts[i], "MoveResult.contacts", ids); break;
        case "pad": if (value.pad !== undefined) ids.collider.write(at + 776, value.pad, "MoveResult.pad"); break;
        default: throw check.unknown(key, label, ["state", "displacement", "steppedHeight", "stepped", "turned", "hitWall", "hitCeiling", "contactCount", "contacts", "pad"]);
      }
    }
  },
};

export const walkSettings: Codec<types.WalkSettings> = {
  name: "WalkSettings",
  size: 40,
  reset: null,
  make: () => ({
    speed: 0,
    responseTime: 0,
    slopeDrag: 0,
    stopSpeed: 0,
    maxSpeed: 0,
    turnSpeed: 0,
    sprintSpeedScale: 0,
    crouchSpeedScale: 0,
    knockbackTime: 0,
    ledgeGuard: false,
  }),
  read(at, out) {
    const view = memory();
    out.speed = view.getFloat32(at + 0, true);
    out.responseTime = view.getFloat32(at + 4, true);
    out.slopeDrag = view.getFloat32(at + 8, true);
    out.stopSpeed = view.getFloat32(at + 12, true);
    out.maxSpeed = view.getFloat32(at + 16, true);
    out.turnSpeed = view.getFloat32(at + 20, true);
    out.sprintSpeedScale = view.getFloat32(at + 24, true);
    out.crouchSpeedScale = view.getFloat32(at + 28, true);
    out.knockbackTime = view.getFloat32(at + 32, true);
    out.ledgeGuard = view.getUint8(at + 36) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "speed": if (value.speed !== undefined) view.setFloat32(at + 0, check.real(value.speed, "WalkSettings.speed"), true); break;
        case "responseTime": if (value.responseTime !== undefined) view.setFloat32(at + 4, check.real(value.responseTime, "WalkSettings.responseTime"), true); break;
        case "slopeDrag": if (value.slopeDrag !== undefined) view.setFloat32(at + 8, check.real(value.slopeDrag, "WalkSettings.slopeDrag"), true); break;
        case "stopSpeed": if (value.stopSpeed !== undefined) view.setFloat32(at + 12, check.real(value.stopSpeed, "WalkSettings.stopSpeed"), true); break;
        case "maxSpeed": if (value.maxSpeed !== undefined) view.setFloat32(at + 16, check.real(value.maxSpeed, "WalkSettings.maxSpeed"), true); break;
        case "turnSpeed": if (value.turnSpeed !== undefined) view.setFloat32(at + 20, check.real(value.turnSpeed, "WalkSettings.turnSpeed"), true); break;
        case "sprintSpeedScale": if (value.sprintSpeedScale !== undefined) view.setFloat32(at + 24, check.real(value.sprintSpeedScale, "WalkSettings.sprintSpeedScale"), true); break;
        case "crouchSpeedScale": if (value.crouchSpeedScale !== undefined) view.setFloat32(at + 28, check.real(value.crouchSpeedScale, "WalkSettings.crouchSpeedScale"), true); break;
        case "knockbackTime": if (value.knockbackTime !== undefined) view.setFloat32(at + 32, check.real(value.knockbackTime, "WalkSettings.knockbackTime"), true); break;
        case "ledgeGuard": if (value.ledgeGuard !== undefined) view.setUint8(at + 36, check.flag(value.ledgeGuard, "WalkSettings.ledgeGuard")); break;
        default: throw check.unknown(key, label, ["speed", "responseTime", "slopeDrag", "stopSpeed", "maxSpeed", "turnSpeed", "sprintSpeedScale", "crouchSpeedScale", "knockbackTime", "ledgeGuard"]);
      }
    }
  },
};

export const airSettings: Codec<types.AirSettings> = {
  name: "AirSettings",
  size: 32,
  reset: null,
  make: () => ({
    gravity: 0,
    maxFallSpeed: 0,
    responseTime: 0,
    wallStop: false,
    acceleration: 0,
    controlSpeed: 0,
    knockbackTime: 0,
    steps: false,
    crouchLiftsFeet: false,
  }),
  read(at, out) {
    const view = memory();
    out.gravity = view.getFloat32(at + 0, true);
    out.maxFallSpeed = view.getFloat32(at + 4, true);
    out.responseTime = view.getFloat32(at + 8, true);
    out.wallStop = view.getUint8(at + 12) !== 0;
    out.acceleration = view.getFloat32(at + 16, true);
    out.controlSpeed = view.getFloat32(at + 20, true);
    out.knockbackTime = view.getFloat32(at + 24, true);
    out.steps = view.getUint8(at + 28) !== 0;
    out.crouchLiftsFeet = view.getUint8(at + 29) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "gravity": if (value.gravity !== undefined) view.setFloat32(at + 0, check.real(value.gravity, "AirSettings.gravity"), true); break;
        case "maxFallSpeed": if (value.maxFallSpeed !== undefined) view.setFloat32(at + 4, check.real(value.maxFallSpeed, "AirSettings.maxFallSpeed"), true); break;
        case "responseTime": if (value.responseTime !== undefined) view.setFloat32(at + 8, check.real(value.responseTime, "AirSettings.responseTime"), true); break;
        case "wallStop": if (value.wallStop !== undefined) view.setUint8(at + 12, check.flag(value.wallStop, "AirSettings.wallStop")); break;
        case "acceleration": if (value.acceleration !== undefined) view.setFloat32(at + 16, check.real(value.acceleration, "AirSettings.acceleration"), true); break;
        case "controlSpeed": if (value.controlSpeed !== undefined) view.setFloat32(at + 20, check.real(value.controlSpeed, "AirSettings.controlSpeed"), true); break;
        case "knockbackTime": if (value.knockbackTime !== undefined) view.setFloat32(at + 24, check.real(value.knockbackTime, "AirSettings.knockbackTime"), true); break;
        case "steps": if (value.steps !== undefined) view.setUint8(at + 28, check.flag(value.steps, "AirSettings.steps")); break;
        case "crouchLiftsFeet": if (value.crouchLiftsFeet !== undefined) view.setUint8(at + 29, check.flag(value.crouchLiftsFeet, "AirSettings.crouchLiftsFeet")); break;
        default: throw check.unknown(key, label, ["gravity", "maxFallSpeed", "responseTime", "wallStop", "acceleration", "controlSpeed", "knockbackTime", "steps", "crouchLiftsFeet"]);
      }
    }
  },
};

export const jumpSettings: Codec<types.JumpSettings> = {
  name: "JumpSettings",
  size: 20,
  reset: null,
  make: () => ({
    speed: 0,
    coyoteTime: 0,
    bufferTime: 0,
    cut: 0,
    airJumps: 0,
  }),
  read(at, out) {
    const view = memory();
    out.speed = view.getFloat32(at + 0, true);
    out.coyoteTime = view.getFloat32(at + 4, true);
    out.bufferTime = view.getFloat32(at + 8, true);
    out.cut = view.getFloat32(at + 12, true);
    out.airJumps = view.getUint32(at + 16, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "speed": if (value.speed !== undefined) view.setFloat32(at + 0, check.real(value.speed, "JumpSettings.speed"), true); break;
        case "coyoteTime": if (value.coyoteTime !== undefined) view.setFloat32(at + 4, check.real(value.coyoteTime, "JumpSettings.coyoteTime"), true); break;
        case "bufferTime": if (value.bufferTime !== undefined) view.setFloat32(at + 8, check.real(value.bufferTime, "JumpSettings.bufferTime"), true); break;
        case "cut": if (value.cut !== undefined) view.setFloat32(at + 12, check.real(value.cut, "JumpSettings.cut"), true); break;
        case "airJumps": if (value.airJumps !== undefined) view.setUint32(at + 16, check.word(value.airJumps, "JumpSettings.airJumps"), true); break;
        default: throw check.unknown(key, label, ["speed", "coyoteTime", "bufferTime", "cut", "airJumps"]);
      }
    }
  },
};

export const jumpArc: Codec<types.JumpArc> = {
  name: "JumpArc",
  size: 8,
  reset: null,
  make: () => ({
    speed: 0,
    gravity: 0,
  }),
  read(at, out) {
    const view = memory();
    out.speed = view.getFloat32(at + 0, true);
    out.gravity = view.getFloat32(at + 4, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "speed": if (value.speed !== undefined) view.setFloat32(at + 0, check.real(value.speed, "JumpArc.speed"), true); break;
        case "gravity": if (value.gravity !== undefined) view.setFloat32(at + 4, check.real(value.gravity, "JumpArc.gravity"), true); break;
        default: throw check.unknown(key, label, ["speed", "gravity"]);
      }
    }
  },
};

export const climbSettings: Codec<types.ClimbSettings> = {
  name: "ClimbSettings",
  size: 4,
  reset: null,
  make: () => ({
    speed: 0,
  }),
  read(at, out) {
    const view = memory();
    out.speed = view.getFloat32(at + 0, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "speed": if (value.speed !== undefined) view.setFloat32(at + 0, check.real(value.speed, "ClimbSettings.speed"), true); break;
        default: throw check.unknown(key, label, ["speed"]);
      }
    }
  },
};

export const swimSettings: Codec<types.SwimSettings> = {
  name: "SwimSettings",
  size: 12,
  reset: null,
  make: () => ({
    speed: 0,
    responseTime: 0,
    floatSpeed: 0,
  }),
  read(at, out) {
    const view = memory();
    out.speed = view.getFloat32(at + 0, true);
    out.responseTime = view.getFloat32(at + 4, true);
    out.floatSpeed = view.getFloat32(at + 8, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "speed": if (value.speed !== undefined) view.setFloat32(at + 0, check.real(value.speed, "SwimSettings.speed"), true); break;
        case "responseTime": if (value.responseTime !== undefined) view.setFloat32(at + 4, check.real(value.responseTime, "SwimSettings.responseTime"), true); break;
        case "floatSpeed": if (value.floatSpeed !== undefined) view.setFloat32(at + 8, check.real(value.floatSpeed, "SwimSettings.floatSpeed"), true); break;
        default: throw check.unknown(key, label, ["speed", "responseTime", "floatSpeed"]);
      }
    }
  },
};

export const flySettings: Codec<types.FlySettings> = {
  name: "FlySettings",
  size: 8,
  reset: null,
  make: () => ({
    speed: 0,
    responseTime: 0,
  }),
  read(at, out) {
    const view = memory();
    out.speed = view.getFloat32(at + 0, true);
    out.responseTime = view.getFloat32(at + 4, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "speed": if (value.speed !== undefined) view.setFloat32(at + 0, check.real(value.speed, "FlySettings.speed"), true); break;
        case "responseTime": if (value.responseTime !== undefined) view.setFloat32(at + 4, check.real(value.responseTime, "FlySettings.responseTime"), true); break;
        default: throw check.unknown(key, label, ["speed", "responseTime"]);
      }
    }
  },
};

export const respawnSettings: Codec<types.RespawnSettings> = {
  name: "RespawnSettings",
  size: 16,
  reset: null,
  make: () => ({
    enabled: false,
    killHeight: 0,
  }),
  read(at, out) {
    const view = memory();
    out.enabled = view.getUint8(at + 0) !== 0;
    out.killHeight = view.getFloat64(at + 8, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "enabled": if (value.enabled !== undefined) view.setUint8(at + 0, check.flag(value.enabled, "RespawnSettings.enabled")); break;
        case "killHeight": if (value.killHeight !== undefined) view.setFloat64(at + 8, check.real(value.killHeight, "RespawnSettings.killHeight"), true); break;
        default: throw check.unknown(key, label, ["enabled", "killHeight"]);
      }
    }
  },
};

export const momentumSettings: Codec<types.MomentumSettings> = {
  name: "MomentumSettings",
  size: 12,
  reset: null,
  make: () => ({
    wallsTakeSpeed: false,
    keepSlideSpeed: false,
    slopeAcceleration: 0,
    rampLaunchSpeed: 0,
  }),
  read(at, out) {
    const view = memory();
    out.wallsTakeSpeed = view.getUint8(at + 0) !== 0;
    out.keepSlideSpeed = view.getUint8(at + 1) !== 0;
    out.slopeAcceleration = view.getFloat32(at + 4, true);
    out.rampLaunchSpeed = view.getFloat32(at + 8, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "wallsTakeSpeed": if (value.wallsTakeSpeed !== undefined) view.setUint8(at + 0, check.flag(value.wallsTakeSpeed, "MomentumSettings.wallsTakeSpeed")); break;
        case "keepSlideSpeed": if (value.keepSlideSpeed !== undefined) view.setUint8(at + 1, check.flag(value.keepSlideSpeed, "MomentumSettings.keepSlideSpeed")); break;
        case "slopeAcceleration": if (value.slopeAcceleration !== undefined) view.setFloat32(at + 4, check.real(value.slopeAcceleration, "MomentumSettings.slopeAcceleration"), true); break;
        case "rampLaunchSpeed": if (value.rampLaunchSpeed !== undefined) view.setFloat32(at + 8, check.real(value.rampLaunchSpeed, "MomentumSettings.rampLaunchSpeed"), true); break;
        default: throw check.unknown(key, label, ["wallsTakeSpeed", "keepSlideSpeed", "slopeAcceleration", "rampLaunchSpeed"]);
      }
    }
  },
};

export const parkourSettings: Codec<types.ParkourSettings> = {
  name: "ParkourSettings",
  size: 44,
  reset: null,
  make: () => ({
    mantleHeight: 0,
    mantleSpeed: 0,
    ledgeHang: false,
    shimmySpeed: 0,
    wallJumpSpeed: 0,
    wallSlideSpeed: 0,
    wallRunSpeed: 0,
    wallRunDuration: 0,
    wallRunGravityScale: 0,
    slideSpeed: 0,
    slideFriction: 0,
  }),
  read(at, out) {
    const view = memory();
    out.mantleHeight = view.getFloat32(at + 0, true);
    out.mantleSpeed = view.getFloat32(at + 4, true);
    out.ledgeHang = view.getUint8(at + 8) !== 0;
    out.shimmySpeed = view.getFloat32(at + 12, true);
    out.wallJumpSpeed = view.getFloat32(at + 16, true);
    out.wallSlideSpeed = view.getFloat32(at + 20, true);
    out.wallRunSpeed = view.getFloat32(at + 24, true);
    out.wallRunDuration = view.getFloat32(at + 28, true);
    out.wallRunGravityScale = view.getFloat32(at + 32, true);
    out.slideSpeed = view.getFloat32(at + 36, true);
    out.slideFriction = view.getFloat32(at + 40, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "mantleHeight": if (value.mantleHeight !== undefined) view.setFloat32(at + 0, check.real(value.mantleHeight, "ParkourSettings.mantleHeight"), true); break;
        case "mantleSpeed": if (value.mantleSpeed !== undefined) view.setFloat32(at + 4, check.real(value.mantleSpeed, "ParkourSettings.mantleSpeed"), true); break;
        case "ledgeHang": if (value.ledgeHang !== undefined) view.setUint8(at + 8, check.flag(value.ledgeHang, "ParkourSettings.ledgeHang")); break;
        case "shimmySpeed": if (value.shimmySpeed !== undefined) view.setFloat32(at + 12, check.real(value.shimmySpeed, "ParkourSettings.shimmySpeed"), true); break;
        case "wallJumpSpeed": if (value.wallJumpSpeed !== undefined) view.setFloat32(at + 16, check.real(value.wallJumpSpeed, "ParkourSettings.wallJumpSpeed"), true); break;
        case "wallSlideSpeed": if (value.wallSlideSpeed !== undefined) view.setFloat32(at + 20, check.real(value.wallSlideSpeed, "ParkourSettings.wallSlideSpeed"), true); break;
        case "wallRunSpeed": if (value.wallRunSpeed !== undefined) view.setFloat32(at + 24, check.real(value.wallRunSpeed, "ParkourSettings.wallRunSpeed"), true); break;
        case "wallRunDuration": if (value.wallRunDuration !== undefined) view.setFloat32(at + 28, check.real(value.wallRunDuration, "ParkourSettings.wallRunDuration"), true); break;
        case "wallRunGravityScale": if (value.wallRunGravityScale !== undefined) view.setFloat32(at + 32, check.real(value.wallRunGravityScale, "ParkourSettings.wallRunGravityScale"), true); break;
        case "slideSpeed": if (value.slideSpeed !== undefined) view.setFloat32(at + 36, check.real(value.slideSpeed, "ParkourSettings.slideSpeed"), true); break;
        case "slideFriction": if (value.slideFriction !== undefined) view.setFloat32(at + 40, check.real(value.slideFriction, "ParkourSettings.slideFriction"), true); break;
        default: throw check.unknown(key, label, ["mantleHeight", "mantleSpeed", "ledgeHang", "shimmySpeed", "wallJumpSpeed", "wallSlideSpeed", "wallRunSpeed", "wallRunDuration", "wallRunGravityScale", "slideSpeed", "slideFriction"]);
      }
    }
  },
};

export const animationSettings: Codec<types.AnimationSettings> = {
  name: "AnimationSettings",
  size: 72,
  reset: null,
  make: () => ({
    idleTime: 0,
    runTime: 0,
    jumpTime: 0,
    fallTime: 0,
    crouchTime: 0,
    sneakTime: 0,
    climbTime: 0,
    swimTime: 0,
    flyTime: 0,
    runThreshold: 0,
    runFollowsSpeed: false,
    mantleTime: 0,
    hangTime: 0,
    shimmyTime: 0,
    wallJumpTime: 0,
    wallSlideTime: 0,
    wallRunTime: 0,
    slideTime: 0,
  }),
  read(at, out) {
    const view = memory();
    out.idleTime = view.getFloat32(at + 0, true);
    out.runTime = view.getFloat32(at + 4, true);
    out.jumpTime = view.getFloat32(at + 8, true);
    out.fallTime = view.getFloat32(at + 12, true);
    out.crouchTime = view.getFloat32(at + 16, true);
    out.sneakTime = view.getFloat32(at + 20, true);
    out.climbTime = view.getFloat32(at + 24, true);
    out.swimTime = view.getFloat32(at + 28, true);
    out.flyTime = view.getFloat32(at + 32, true);
    out.runThreshold = view.getFloat32(at + 36, true);
    out.runFollowsSpeed = view.getUint8(at + 40) !== 0;
    out.mantleTime = view.getFloat32(at + 44, true);
    out.hangTime = view.getFloat32(at + 48, true);
    out.shimmyTime = view.getFloat32(at + 52, true);
    out.wallJumpTime = view.getFloat32(at + 56, true);
    out.wallSlideTime = view.getFloat32(at + 60, true);
    out.wallRunTime = view.getFloat32(at + 64, true);
    out.slideTime = view.getFloat32(at + 68, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "idleTime": if (value.idleTime !== undefined) view.setFloat32(at + 0, check.real(value.idleTime, "AnimationSettings.idleTime"), true); break;
        case "runTime": if (value.runTime !== undefined) view.setFloat32(at + 4, check.real(value.runTime, "AnimationSettings.runTime"), true); break;
        case "jumpTime": if (value.jumpTime !== undefined) view.setFloat32(at + 8, check.real(value.jumpTime, "AnimationSettings.jumpTime"), true); break;
        case "fallTime": if (value.fallTime !== undefined) view.setFloat32(at + 12, check.real(value.fallTime, "AnimationSettings.fallTime"), true); break;
        case "crouchTime": if (value.crouchTime !== undefined) view.setFloat32(at + 16, check.real(value.crouchTime, "AnimationSettings.crouchTime"), true); break;
        case "sneakTime": if (value.sneakTime !== undefined) view.setFloat32(at + 20, check.real(value.sneakTime, "AnimationSettings.sneakTime"), true); break;
        case "climbTime": if (value.climbTime !== undefined) view.setFloat32(at + 24, check.real(value.climbTime, "AnimationSettings.climbTime"), true); break;
        case "swimTime": if (value.swimTime !== undefined) view.setFloat32(at + 28, check.real(value.swimTime, "AnimationSettings.swimTime"), true); break;
        case "flyTime": if (value.flyTime !== undefined) view.setFloat32(at + 32, check.real(value.flyTime, "AnimationSettings.flyTime"), true); break;
        case "runThreshold": if (value.runThreshold !== undefined) view.setFloat32(at + 36, check.real(value.runThreshold, "AnimationSettings.runThreshold"), true); break;
        case "runFollowsSpeed": if (value.runFollowsSpeed !== undefined) view.setUint8(at + 40, check.flag(value.runFollowsSpeed, "AnimationSettings.runFollowsSpeed")); break;
        case "mantleTime": if (value.mantleTime !== undefined) view.setFloat32(at + 44, check.real(value.mantleTime, "AnimationSettings.mantleTime"), true); break;
        case "hangTime": if (value.hangTime !== undefined) view.setFloat32(at + 48, check.real(value.hangTime, "AnimationSettings.hangTime"), true); break;
        case "shimmyTime": if (value.shimmyTime !== undefined) view.setFloat32(at + 52, check.real(value.shimmyTime, "AnimationSettings.shimmyTime"), true); break;
        case "wallJumpTime": if (value.wallJumpTime !== undefined) view.setFloat32(at + 56, check.real(value.wallJumpTime, "AnimationSettings.wallJumpTime"), true); break;
        case "wallSlideTime": if (value.wallSlideTime !== undefined) view.setFloat32(at + 60, check.real(value.wallSlideTime, "AnimationSettings.wallSlideTime"), true); break;
        case "wallRunTime": if (value.wallRunTime !== undefined) view.setFloat32(at + 64, check.real(value.wallRunTime, "AnimationSettings.wallRunTime"), true); break;
        case "slideTime": if (value.slideTime !== undefined) view.setFloat32(at + 68, check.real(value.slideTime, "AnimationSettings.slideTime"), true); break;
        default: throw check.unknown(key, label, ["idleTime", "runTime", "jumpTime", "fallTime", "crouchTime", "sneakTime", "climbTime", "swimTime", "flyTime", "runThreshold", "runFollowsSpeed", "mantleTime", "hangTime", "shimmyTime", "wallJumpTime", "wallSlideTime", "wallRunTime", "slideTime"]);
      }
    }
  },
};

export const characterSettings: Codec<types.CharacterSettings> = {
  name: "CharacterSettings",
  size: 320,
  reset: null,
  make: () => ({
    mover: moverSettings.make(),
    walk: walkSettings.make(),
    air: airSettings.make(),
    jump: jumpSettings.make(),
    climb: climbSettings.make(),
    swim: swimSettings.make(),
    fly: flySettings.make(),
    respawn: respawnSettings.make(),
    animation: animationSettings.make(),
    momentum: momentumSettings.make(),
    parkour: parkourSettings.make(),
  }),
  read(at, out, ids) {
    moverSettings.read(at + 0, out.mover, ids);
    walkSettings.read(at + 60, out.walk, ids);
    airSettings.read(at + 100, out.air, ids);
    jumpSettings.read(at + 132, out.jump, ids);
    climbSettings.read(at + 152, out.climb, ids);
    swimSettings.read(at + 156, out.swim, ids);
    flySettings.read(at + 168, out.fly, ids);
    respawnSettings.read(at + 176, out.respawn, ids);
    animationSettings.read(at + 192, out.animation, ids);
    momentumSettings.read(at + 264, out.momentum, ids);
    parkourSettings.read(at + 276, out.parkour, ids);
    return out;
  },
  write(at, value, label, ids) {
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "mover": if (value.mover !== undefined) moverSettings.write(at + 0, value.mover, "CharacterSettings.mover", ids); break;
        case "walk": if (value.walk !== undefined) walkSettings.write(at + 60, value.walk, "CharacterSettings.walk", ids); break;
        case "air": if (value.air !== undefined) airSettings.write(at + 100, value.air, "CharacterSettings.air", ids); break;
        case "jump": if (value.jump !== undefined) jumpSettings.write(at + 132, value.jump, "CharacterSettings.jump", ids); break;
        case "climb": if (value.climb !== undefined) climbSettings.write(at + 152, value.climb, "CharacterSettings.climb", ids); break;
        case "swim": if (value.swim !== undefined) swimSettings.write(at + 156, value.swim, "CharacterSettings.swim", ids); break;
        case "fly": if (value.fly !== undefined) flySettings.write(at + 168, value.fly, "CharacterSettings.fly", ids); break;
        case "respawn": if (value.respawn !== undefined) respawnSettings.write(at + 176, value.respawn, "CharacterSettings.respawn", ids); break;
        case "animation": if (value.animation !== undefined) animationSettings.write(at + 192, value.animation, "CharacterSettings.animation", ids); break;
        case "momentum": if (value.momentum !== undefined) momentumSettings.write(at + 264, value.momentum, "CharacterSettings.momentum", ids); break;
        case "parkour": if (value.parkour !== undefined) parkourSettings.write(at + 276, value.parkour, "CharacterSettings.parkour", ids); break;
        default: throw check.unknown(key, label, ["mover", "walk", "air", "jump", "climb", "swim", "fly", "respawn", "animation", "momentum", "parkour"]);
      }
    }
  },
};

export const characterDef: Codec<types.CharacterDef> = {
  name: "CharacterDef",
  size: 360,
  reset: (at) => { c.fh_default_character_def(at); },
  make: () => withJson({
    position: pos.make(),
    yaw: 0,
    key: 0n,
    settings: characterSettings.make(),
  }),
  read(at, out, ids) {
    const view = memory();
    pos.read(at + 0, out.position);
    out.yaw = view.getFloat32(at + 24, true);
    out.key = readKey(at + 32, out.key);
    characterSettings.read(at + 40, out.settings, ids);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "CharacterDef.position"); break;
        case "yaw": if (value.yaw !== undefined) view.setFloat32(at + 24, check.real(value.yaw, "CharacterDef.yaw"), true); break;
        case "key": if (value.key !== undefined) view.setBigUint64(at + 32, check.key(value.key, "CharacterDef.key"), true); break;
        case "settings": if (value.settings !== undefined) characterSettings.write(at + 40, value.settings, "CharacterDef.settings", ids); break;
        default: throw check.unknown(key, label, ["position", "yaw", "key", "settings"]);
      }
    }
  },
};

export const characterInput: Codec<types.CharacterInput> = {
  name: "CharacterInput",
  size: 80,
  reset: (at) => { c.fh_default_character_input(at); },
  make: () => ({
    move: vec3.make(),
    facing: vec3.make(),
    jump: false,
    crouch: false,
    sprint: false,
    dropThrough: false,
    fly: false,
    rootMotion: rootMotion.first,
    rootDisplacement: vec3.make(),
    ownsVelocity: false,
    gravityScale: 0,
    buttons: 0,
    axes: Array.from({ length: 4 }, () => 0),
    noGravity: false,
  }),
  read(at, out) {
    const view = memory();
    vec3.read(at + 0, out.move);
    vec3.read(at + 12, out.facing);
    out.jump = view.getUint8(at + 24) !== 0;
    out.crouch = view.getUint8(at + 25) !== 0;
    out.sprint = view.getUint8(at + 26) !== 0;
    out.dropThrough = view.getUint8(at + 27) !== 0;
    out.fly = view.getUint8(at + 28) !== 0;
    out.rootMotion = rootMotion.nameOf(view.getInt32(at + 32, true));
    vec3.read(at + 36, out.rootDisplacement);
    out.ownsVelocity = view.getUint8(at + 48) !== 0;
    out.gravityScale = view.getFloat32(at + 52, true);
    out.buttons = view.getUint32(at + 56, true);
    for (let i = 0; i < out.axes.length; i++) out.axes[i] = view.getFloat32(at + 60 + i * 4, true);
    out.noGravity = view.getUint8(at + 76) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "move": if (value.move !== undefined) vec3.write(at + 0, value.move, "CharacterInput.move"); break;
        case "facing": if (value.facing !== undefined) vec3.write(at + 12, value.facing, "CharacterInput.facing"); break;
        case "jump": if (value.jump !== undefined) view.setUint8(at + 24, check.flag(value.jump, "CharacterInput.jump")); break;
        case "crouch": if (value.crouch !== undefined) view.setUint8(at + 25, check.flag(value.crouch, "CharacterInput.crouch")); break;
        case "sprint": if (value.sprint !== undefined) view.setUint8(at + 26, check.flag(value.sprint, "CharacterInput.sprint")); break;
        case "dropThrough": if (value.dropThrough !== undefined) view.setUint8(at + 27, check.flag(value.dropThrough, "CharacterInput.dropThrough")); break;
        case "fly": if (value.fly !== undefined) view.setUint8(at + 28, check.flag(value.fly, "CharacterInput.fly")); break;
        case "rootMotion": if (value.rootMotion !== undefined) view.setInt32(at + 32, rootMotion.numberOf(value.rootMotion, "CharacterInput.rootMotion"), true); break;
        case "rootDisplacement": if (value.rootDisplacement !== undefined) vec3.write(at + 36, value.rootDisplacement, "CharacterInput.rootDisplacement"); break;
        case "ownsVelocity": if (value.ownsVelocity !== undefined) view.setUint8(at + 48, check.flag(value.ownsVelocity, "CharacterInput.ownsVelocity")); break;
        case "gravityScale": if (value.gravityScale !== undefined) view.setFloat32(at + 52, check.real(value.gravityScale, "CharacterInput.gravityScale"), true); break;
        case "buttons": if (value.buttons !== undefined) view.setUint32(at + 56, check.word(value.buttons, "CharacterInput.buttons"), true); break;
        case "axes": if (value.axes !== undefined) for (let i = check.length(value.axes, 4, "CharacterInput.axes"); i-- > 0; ) view.setFloat32(at + 60 + i * 4, check.real(value.axes[i], "CharacterInput.axes"), true); break;
        case "noGravity": if (value.noGravity !== undefined) view.setUint8(at + 76, check.flag(value.noGravity, "CharacterInput.noGravity")); break;
        default: throw check.unknown(key, label, ["move", "facing", "jump", "crouch", "sprint", "dropThrough", "fly", "rootMotion", "rootDisplacement", "ownsVelocity", "gravityScale", "buttons", "axes", "noGravity"]);
      }
    }
  },
};

export const wall: Codec<types.Wall> = {
  name: "Wall",
  size: 32,
  reset: null,
  make: () => ({
    collider: null,
    mover: null,
    material: 0,
    normal: vec3.make(),
  }),
  read(at, out, ids) {
    const view = memory();
    out.collider = ids.collider.read(at + 0);
    out.mover = ids.mover.read(at + 8);
    out.material = view.getUint16(at + 16, true);
    vec3.read(at + 20, out.normal);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "collider": if (value.collider !== undefined) ids.collider.write(at + 0, value.collider, "Wall.collider"); break;
        case "mover": if (value.mover !== undefined) ids.mover.write(at + 8, value.mover, "Wall.mover"); break;
        case "material": if (value.material !== undefined) view.setUint16(at + 16, check.short(value.material, "Wall.material"), true); break;
        case "normal": if (value.normal !== undefined) vec3.write(at + 20, value.normal, "Wall.normal"); break;
        default: throw check.unknown(key, label, ["collider", "mover", "material", "normal"]);
      }
    }
  },
};

export const characterState: Codec<types.CharacterState> = {
  name: "CharacterState",
  size: 328,
  reset: null,
  make: () => withJson({
    position: pos.make(),
    velocity: vec3.make(),
    knockback: vec3.make(),
    worldVelocity: vec3.make(),
    yaw: 0,
    facing: vec3.make(),
    rotation: quat.make(),
    height: 0,
    crouched: false,
    locomotion: locomotion.first,
    onGround: false,
    ground: ground.make(),
    crushed: false,
    animation: animation.first,
    animationPhase: 0,
    respawnPoint: pos.make(),
    key: 0n,
    onWall: false,
    wall: wall.make(),
    mode: 0,
    airJumpsLeft: 0,
    carriedVelocity: vec3.make(),
    crusher: null,
    crushDepth: 0,
    attachedTo: null,
  }),
  read(at, out, ids) {
    const view = memory();
    pos.read(at + 0, out.position);
    vec3.read(at + 24, out.velocity);
    vec3.read(at + 36, out.knockback);
    vec3.read(at + 48, out.worldVelocity);
    out.yaw = view.getFloat32(at + 60, true);
    vec3.read(at + 64, out.facing);
    quat.read(at + 76, out.rotation);
    out.height = view.getFloat32(at + 92, true);
    out.crouched = view.getUint8(at + 96) !== 0;
    out.locomotion = locomotion.nameOf(view.getInt32(at + 100, true));
    out.onGround = view.getUint8(at + 104) !== 0;
    ground.read(at + 112, out.ground, ids);
    out.crushed = view.getUint8(at + 200) !== 0;
    out.animation = animation.nameOf(view.getInt32(at + 204, true));
    out.animationPhase = view.getFloat32(at + 208, true);
    pos.read(at + 216, out.respawnPoint);
    out.key = readKey(at + 240, out.key);
    out.onWall = view.getUint8(at + 248) !== 0;
    wall.read(at + 252, out.wall, ids);
    out.mode = view.getUint32(at + 284, true);
    out.airJumpsLeft = view.getUint32(at + 288, true);
    vec3.read(at + 292, out.carriedVelocity);
    out.crusher = ids.collider.read(at + 304);
    out.crushDepth = view.getFloat32(at + 312, true);
    out.attachedTo = ids.collider.read(at + 316);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "CharacterState.position"); break;
        case "velocity": if (value.velocity !== undefined) vec3.write(at + 24, value.velocity, "CharacterState.velocity"); break;
        case "knockback": if (value.knockback !== undefined) vec3.write(at + 36, value.knockback, "CharacterState.knockback"); break;
        case "worldVelocity": if (value.worldVelocity !== undefined) vec3.write(at + 48, value.worldVelocity, "CharacterState.worldVelocity"); break;
        case "yaw": if (value.yaw !== undefined) view.setFloat32(at + 60, check.real(value.yaw, "CharacterState.yaw"), true); break;
        case "facing": if (value.facing !== undefined) vec3.write(at + 64, value.facing, "CharacterState.facing"); break;
        case "rotation": if (value.rotation !== undefined) quat.write(at + 76, value.rotation, "CharacterState.rotation"); break;
        case "height": if (value.height !== undefined) view.setFloat32(at + 92, check.real(value.height, "CharacterState.height"), true); break;
        case "crouched": if (value.crouched !== undefined) view.setUint8(at + 96, check.flag(value.crouched, "CharacterState.crouched")); break;
        case "locomotion": if (value.locomotion !== undefined) view.setInt32(at + 100, locomotion.numberOf(value.locomotion, "CharacterState.locomotion"), true); break;
        case "onGround": if (value.onGround !== undefined) view.setUint8(at + 104, check.flag(value.onGround, "CharacterState.onGround")); break;
        case "ground": if (value.ground !== undefined) ground.write(at + 112, value.ground, "CharacterState.ground", ids); break;
        case "crushed": if (value.crushed !== undefined) view.setUint8(at + 200, check.flag(value.crushed, "CharacterState.crushed")); break;
        case "animation": if (value.animation !== undefined) view.setInt32(at + 204, animation.numberOf(value.animation, "CharacterState.animation"), true); break;
        case "animationPhase": if (value.animationPhase !== undefined) view.setFloat32(at + 208, check.real(value.animationPhase, "CharacterState.animationPhase"), true); break;
        case "respawnPoint": if (value.respawnPoint !== undefined) pos.write(at + 216, value.respawnPoint, "CharacterState.respawnPoint"); break;
        case "key": if (value.key !== undefined) view.setBigUint64(at + 240, check.key(value.key, "CharacterState.key"), true); break;
        case "onWall": if (value.onWall !== undefined) view.setUint8(at + 248, check.flag(value.onWall, "CharacterState.onWall")); break;
        case "wall": if (value.wall !== undefined) wall.write(at + 252, value.wall, "CharacterState.wall", ids); break;
        case "mode": if (value.mode !== undefined) view.setUint32(at + 284, check.word(value.mode, "CharacterState.mode"), true); break;
        case "airJumpsLeft": if (value.airJumpsLeft !== undefined) view.setUint32(at + 288, check.word(value.airJumpsLeft, "CharacterState.airJumpsLeft"), true); break;
        case "carriedVelocity": if (value.carriedVelocity !== undefined) vec3.write(at + 292, value.carriedVelocity, "CharacterState.carriedVelocity"); break;
        case "crusher": if (value.crusher !== undefined) ids.collider.write(at + 304, value.crusher, "CharacterState.crusher"); break;
        case "crushDepth": if (value.crushDepth !== undefined) view.setFloat32(at + 312, check.real(value.crushDepth, "CharacterState.crushDepth"), true); break;
        case "attachedTo": if (value.attachedTo !== undefined) ids.collider.write(at + 316, value.attachedTo, "CharacterState.attachedTo"); break;
        default: throw check.unknown(key, label, ["position", "velocity", "knockback", "worldVelocity", "yaw", "facing", "rotation", "height", "crouched", "locomotion", "onGround", "ground", "crushed", "animation", "animationPhase", "respawnPoint", "key", "onWall", "wall", "mode", "airJumpsLeft", "carriedVelocity", "crusher", "crushDepth", "attachedTo"]);
      }
    }
  },
};

export const characterEvents: Codec<types.CharacterEvents> = {
  name: "CharacterEvents",
  size: 592,
  reset: null,
  make: () => ({
    flags: 0,
    impactSpeed: 0,
    steppedHeight: 0,
    contactCount: 0,
    contacts: [],
  }),
  read(at, out, ids) {
    const view = memory();
    out.flags = view.getUint32(at + 0, true);
    out.impactSpeed = view.getFloat32(at + 4, true);
    out.steppedHeight = view.getFloat32(at + 8, true);
    out.contactCount = view.getUint32(at + 12, true);
    out.contacts = resize(out.contacts, view.getUint32(at + 12, true), contact);
    for (let i = 0; i < out.contacts.length; i++) contact.read(at + 16 + i * 72, out.contacts[i], ids);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "flags": if (value.flags !== undefined) view.setUint32(at + 0, check.word(value.flags, "CharacterEvents.flags"), true); break;
        case "impactSpeed": if (value.impactSpeed !== undefined) view.setFloat32(at + 4, check.real(value.impactSpeed, "CharacterEvents.impactSpeed"), true); break;
        case "steppedHeight": if (value.steppedHeight !== undefined) view.setFloat32(at + 8, check.real(value.steppedHeight, "CharacterEvents.steppedHeight"), true); break;
        case "contactCount": if (value.contactCount !== undefined) view.setUint32(at + 12, check.word(value.contactCount, "CharacterEvents.contactCount"), true); break;
        case "contacts": if (value.contacts !== undefined) for (let i = check.length(value.contacts, 8, "CharacterEvents.contacts"); i-- > 0; ) contact.write(at + 16 + i * 72, value.contacts[i], "CharacterEvents.contacts", ids); break;
        default: throw check.unknown(key, label, ["flags", "impactSpeed", "steppedHeight", "contactCount", "contacts"]);
      }
    }
  },
};

export const clock: Codec<types.Clock> = {
  name: "Clock",
  size: 32,
  reset: (at) => { c.fh_default_clock(at); },
  make: () => ({
    tickRate: 0,
    maxFrameTime: 0,
    timeScale: 0,
    remainder: 0,
  }),
  read(at, out) {
    const view = memory();
    out.tickRate = view.getFloat64(at + 0, true);
    out.maxFrameTime = view.getFloat64(at + 8, true);
    out.timeScale = view.getFloat64(at + 16, true);
    out.remainder = view.getFloat64(at + 24, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "tickRate": if (value.tickRate !== undefined) view.setFloat64(at + 0, check.real(value.tickRate, "Clock.tickRate"), true); break;
        case "maxFrameTime": if (value.maxFrameTime !== undefined) view.setFloat64(at + 8, check.real(value.maxFrameTime, "Clock.maxFrameTime"), true); break;
        case "timeScale": if (value.timeScale !== undefined) view.setFloat64(at + 16, check.real(value.timeScale, "Clock.timeScale"), true); break;
        case "remainder": if (value.remainder !== undefined) view.setFloat64(at + 24, check.real(value.remainder, "Clock.remainder"), true); break;
        default: throw check.unknown(key, label, ["tickRate", "maxFrameTime", "timeScale", "remainder"]);
      }
    }
  },
};

export const filter: Codec<types.Filter> = {
  name: "Filter",
  size: 24,
  reset: (at) => { c.fh_default_filter(at); },
  make: () => ({
    mask: 0,
    kinds: 0,
    ignoredMover: null,
  }),
  read(at, out, ids) {
    const view = memory();
    out.mask = view.getUint32(at + 0, true);
    out.kinds = view.getUint32(at + 4, true);
    out.ignoredMover = ids.mover.read(at + 8);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "mask": if (value.mask !== undefined) view.setUint32(at + 0, check.word(value.mask, "Filter.mask"), true); break;
        case "kinds": if (value.kinds !== undefined) view.setUint32(at + 4, check.word(value.kinds, "Filter.kinds"), true); break;
        case "ignoredMover": if (value.ignoredMover !== undefined) ids.mover.write(at + 8, value.ignoredMover, "Filter.ignoredMover"); break;
        case "accept": break;
        default: throw check.unknown(key, label, ["mask", "kinds", "ignoredMover"]);
      }
    }
  },
};

export const ray: Codec<types.Ray> = {
  name: "Ray",
  size: 40,
  reset: (at) => { c.fh_default_ray(at); },
  make: () => ({
    origin: pos.make(),
    path: vec3.make(),
    skipBackFaces: false,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 0, out.origin);
    vec3.read(at + 24, out.path);
    out.skipBackFaces = view.getUint8(at + 36) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "origin": if (value.origin !== undefined) pos.write(at + 0, value.origin, "Ray.origin"); break;
        case "path": if (value.path !== undefined) vec3.write(at + 24, value.path, "Ray.path"); break;
        case "skipBackFaces": if (value.skipBackFaces !== undefined) view.setUint8(at + 36, check.flag(value.skipBackFaces, "Ray.skipBackFaces")); break;
        default: throw check.unknown(key, label, ["origin", "path", "skipBackFaces"]);
      }
    }
  },
};

export const sphere: Codec<types.Sphere> = {
  name: "Sphere",
  size: 32,
  reset: null,
  make: () => ({
    center: pos.make(),
    radius: 0,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 0, out.center);
    out.radius = view.getFloat32(at + 24, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "center": if (value.center !== undefined) pos.write(at + 0, value.center, "Sphere.center"); break;
        case "radius": if (value.radius !== undefined) view.setFloat32(at + 24, check.real(value.radius, "Sphere.radius"), true); break;
        default: throw check.unknown(key, label, ["center", "radius"]);
      }
    }
  },
};

export const capsule: Codec<types.Capsule> = {
  name: "Capsule",
  size: 48,
  reset: (at) => { c.fh_default_capsule(at); },
  make: () => ({
    feet: pos.make(),
    up: vec3.make(),
    radius: 0,
    height: 0,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 0, out.feet);
    vec3.read(at + 24, out.up);
    out.radius = view.getFloat32(at + 36, true);
    out.height = view.getFloat32(at + 40, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "feet": if (value.feet !== undefined) pos.write(at + 0, value.feet, "Capsule.feet"); break;
        case "up": if (value.up !== undefined) vec3.write(at + 24, value.up, "Capsule.up"); break;
        case "radius": if (value.radius !== undefined) view.setFloat32(at + 36, check.real(value.radius, "Capsule.radius"), true); break;
        case "height": if (value.height !== undefined) view.setFloat32(at + 40, check.real(value.height, "Capsule.height"), true); break;
        default: throw check.unknown(key, label, ["feet", "up", "radius", "height"]);
      }
    }
  },
};

export const hit: Codec<types.Hit> = {
  name: "Hit",
  size: 72,
  reset: null,
  make: () => ({
    collider: null,
    mover: null,
    triangle: 0,
    material: 0,
    point: pos.make(),
    normal: vec3.make(),
    distance: 0,
    share: 0,
    startedInside: false,
  }),
  read(at, out, ids) {
    const view = memory();
    out.collider = ids.collider.read(at + 0);
    out.mover = ids.mover.read(at + 8);
    out.triangle = view.getUint32(at + 16, true);
    out.material = view.getUint16(at + 20, true);
    pos.read(at + 24, out.point);
    vec3.read(at + 48, out.normal);
    out.distance = view.getFloat32(at + 60, true);
    out.share = view.getFloat32(at + 64, true);
    out.startedInside = view.getUint8(at + 68) !== 0;
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "collider": if (value.collider !== undefined) ids.collider.write(at + 0, value.collider, "Hit.collider"); break;
        case "mover": if (value.mover !== undefined) ids.mover.write(at + 8, value.mover, "Hit.mover"); break;
        case "triangle": if (value.triangle !== undefined) view.setUint32(at + 16, check.word(value.triangle, "Hit.triangle"), true); break;
        case "material": if (value.material !== undefined) view.setUint16(at + 20, check.short(value.material, "Hit.material"), true); break;
        case "point": if (value.point !== undefined) pos.write(at + 24, value.point, "Hit.point"); break;
        case "normal": if (value.normal !== undefined) vec3.write(at + 48, value.normal, "Hit.normal"); break;
        case "distance": if (value.distance !== undefined) view.setFloat32(at + 60, check.real(value.distance, "Hit.distance"), true); break;
        case "share": if (value.share !== undefined) view.setFloat32(at + 64, check.real(value.share, "Hit.share"), true); break;
        case "startedInside": if (value.startedInside !== undefined) view.setUint8(at + 68, check.flag(value.startedInside, "Hit.startedInside")); break;
        default: throw check.unknown(key, label, ["collider", "mover", "triangle", "material", "point", "normal", "distance", "share", "startedInside"]);
      }
    }
  },
};

export const box: Codec<types.Box> = {
  name: "Box",
  size: 56,
  reset: (at) => { c.fh_default_box(at); },
  make: () => ({
    center: pos.make(),
    rotation: quat.make(),
    size: vec3.make(),
  }),
  read(at, out) {
    pos.read(at + 0, out.center);
    quat.read(at + 24, out.rotation);
    vec3.read(at + 40, out.size);
    return out;
  },
  write(at, value, label) {
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "center": if (value.center !== undefined) pos.write(at + 0, value.center, "Box.center"); break;
        case "rotation": if (value.rotation !== undefined) quat.write(at + 24, value.rotation, "Box.rotation"); break;
        case "size": if (value.size !== undefined) vec3.write(at + 40, value.size, "Box.size"); break;
        default: throw check.unknown(key, label, ["center", "rotation", "size"]);
      }
    }
  },
};

export const probe: Codec<types.Probe> = {
  name: "Probe",
  size: 80,
  reset: (at) => { c.fh_default_probe(at); },
  make: () => ({
    box: box.make(),
    pattern: probePattern.first,
    spread: 0,
    minDistance: 0,
    maxDistance: 0,
    skipBackFaces: false,
  }),
  read(at, out, ids) {
    const view = memory();
    box.read(at + 0, out.box, ids);
    out.pattern = probePattern.nameOf(view.getInt32(at + 56, true));
    out.spread = view.getFloat32(at + 60, true);
    out.minDistance = view.getFloat32(at + 64, true);
    out.maxDistance = view.getFloat32(at + 68, true);
    out.skipBackFaces = view.getUint8(at + 72) !== 0;
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "box": if (value.box !== undefined) box.write(at + 0, value.box, "Probe.box", ids); break;
        case "pattern": if (value.pattern !== undefined) view.setInt32(at + 56, probePattern.numberOf(value.pattern, "Probe.pattern"), true); break;
        case "spread": if (value.spread !== undefined) view.setFloat32(at + 60, check.real(value.spread, "Probe.spread"), true); break;
        case "minDistance": if (value.minDistance !== undefined) view.setFloat32(at + 64, check.real(value.minDistance, "Probe.minDistance"), true); break;
        case "maxDistance": if (value.maxDistance !== undefined) view.setFloat32(at + 68, check.real(value.maxDistance, "Probe.maxDistance"), true); break;
        case "skipBackFaces": if (value.skipBackFaces !== undefined) view.setUint8(at + 72, check.flag(value.skipBackFaces, "Probe.skipBackFaces")); break;
        default: throw check.unknown(key, label, ["box", "pattern", "spread", "minDistance", "maxDistance", "skipBackFaces"]);
      }
    }
  },
};

export const probeSurface: Codec<types.ProbeSurface> = {
  name: "ProbeSurface",
  size: 40,
  reset: null,
  make: () => ({
    point: pos.make(),
    normal: vec3.make(),
    distance: 0,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 0, out.point);
    vec3.read(at + 24, out.normal);
    out.distance = view.getFloat32(at + 36, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "point": if (value.point !== undefined) pos.write(at + 0, value.point, "ProbeSurface.point"); break;
        case "normal": if (value.normal !== undefined) vec3.write(at + 24, value.normal, "ProbeSurface.normal"); break;
        case "distance": if (value.distance !== undefined) view.setFloat32(at + 36, check.real(value.distance, "ProbeSurface.distance"), true); break;
        default: throw check.unknown(key, label, ["point", "normal", "distance"]);
      }
    }
  },
};

export const probeResult: Codec<types.ProbeResult> = {
  name: "ProbeResult",
  size: 520,
  reset: null,
  make: () => ({
    nearest: hit.make(),
    mean: probeSurface.make(),
    center: probeSurface.make(),
    hitCount: 0,
    hits: [],
  }),
  read(at, out, ids) {
    const view = memory();
    hit.read(at + 0, out.nearest, ids);
    probeSurface.read(at + 72, out.mean, ids);
    probeSurface.read(at + 112, out.center, ids);
    out.hitCount = view.getUint32(at + 152, true);
    out.hits = resize(out.hits, view.getUint32(at + 152, true), hit);
    for (let i = 0; i < out.hits.length; i++) hit.read(at + 160 + i * 72, out.hits[i], ids);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "nearest": if (value.nearest !== undefined) hit.write(at + 0, value.nearest, "ProbeResult.nearest", ids); break;
        case "mean": if (value.mean !== undefined) probeSurface.write(at + 72, value.mean, "ProbeResult.mean", ids); break;
        case "center": if (value.center !== undefined) probeSurface.write(at + 112, value.center, "ProbeResult.center", ids); break;
        case "hitCount": if (value.hitCount !== undefined) view.setUint32(at + 152, check.word(value.hitCount, "ProbeResult.hitCount"), true); break;
        case "hits": if (value.hits !== undefined) for (let i = check.length(value.hits, 5, "ProbeResult.hits"); i-- > 0; ) hit.write(at + 160 + i * 72, value.hits[i], "ProbeResult.hits", ids); break;
        default: throw check.unknown(key, label, ["nearest", "mean", "center", "hitCount", "hits"]);
      }
    }
  },
};

export const hull: Codec<types.Hull> = {
  name: "Hull",
  size: 64,
  reset: (at) => { c.fh_default_hull(at); },
  make: () => ({
    shape: null,
    position: pos.make(),
    rotation: quat.make(),
    scale: vec3.make(),
  }),
  read(at, out, ids) {
    out.shape = ids.shape.read(at + 0);
    pos.read(at + 8, out.position);
    quat.read(at + 32, out.rotation);
    vec3.read(at + 48, out.scale);
    return out;
  },
  write(at, value, label, ids) {
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "shape": if (value.shape !== undefined) ids.shape.write(at + 0, value.shape, "Hull.shape"); break;
        case "position": if (value.position !== undefined) pos.write(at + 8, value.position, "Hull.position"); break;
        case "rotation": if (value.rotation !== undefined) quat.write(at + 32, value.rotation, "Hull.rotation"); break;
        case "scale": if (value.scale !== undefined) vec3.write(at + 48, value.scale, "Hull.scale"); break;
        default: throw check.unknown(key, label, ["shape", "position", "rotation", "scale"]);
      }
    }
  },
};

export const overlap: Codec<types.Overlap> = {
  name: "Overlap",
  size: 56,
  reset: null,
  make: () => ({
    collider: null,
    mover: null,
    triangle: 0,
    normal: vec3.make(),
    translation: vec3.make(),
    depth: 0,
    wayUp: 0,
    wayDown: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    out.collider = ids.collider.read(at + 0);
    out.mover = ids.mover.read(at + 8);
    out.triangle = view.getUint32(at + 16, true);
    vec3.read(at + 20, out.normal);
    vec3.read(at + 32, out.translation);
    out.depth = view.getFloat32(at + 44, true);
    out.wayUp = view.getFloat32(at + 48, true);
    out.wayDown = view.getFloat32(at + 52, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "collider": if (value.collider !== undefined) ids.collider.write(at + 0, value.collider, "Overlap.collider"); break;
        case "mover": if (value.mover !== undefined) ids.mover.write(at + 8, value.mover, "Overlap.mover"); break;
        case "triangle": if (value.triangle !== undefined) view.setUint32(at + 16, check.word(value.triangle, "Overlap.triangle"), true); break;
        case "normal": if (value.normal !== undefined) vec3.write(at + 20, value.normal, "Overlap.normal"); break;
        case "translation": if (value.translation !== undefined) vec3.write(at + 32, value.translation, "Overlap.translation"); break;
        case "depth": if (value.depth !== undefined) view.setFloat32(at + 44, check.real(value.depth, "Overlap.depth"), true); break;
        case "wayUp": if (value.wayUp !== undefined) view.setFloat32(at + 48, check.real(value.wayUp, "Overlap.wayUp"), true); break;
        case "wayDown": if (value.wayDown !== undefined) view.setFloat32(at + 52, check.real(value.wayDown, "Overlap.wayDown"), true); break;
        default: throw check.unknown(key, label, ["collider", "mover", "triangle", "normal", "translation", "depth", "wayUp", "wayDown"]);
      }
    }
  },
};

export const worldTriangle: Codec<types.WorldTriangle> = {
  name: "WorldTriangle",
  size: 104,
  reset: null,
  make: () => ({
    collider: null,
    triangle: 0,
    material: 0,
    normal: vec3.make(),
    corners: Array.from({ length: 3 }, () => pos.make()),
  }),
  read(at, out, ids) {
    const view = memory();
    out.collider = ids.collider.read(at + 0);
    out.triangle = view.getUint32(at + 8, true);
    out.material = view.getUint16(at + 12, true);
    vec3.read(at + 16, out.normal);
    for (let i = 0; i < out.corners.length; i++) pos.read(at + 32 + i * 24, out.corners[i]);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "collider": if (value.collider !== undefined) ids.collider.write(at + 0, value.collider, "WorldTriangle.collider"); break;
        case "triangle": if (value.triangle !== undefined) view.setUint32(at + 8, check.word(value.triangle, "WorldTriangle.triangle"), true); break;
        case "material": if (value.material !== undefined) view.setUint16(at + 12, check.short(value.material, "WorldTriangle.material"), true); break;
        case "normal": if (value.normal !== undefined) vec3.write(at + 16, value.normal, "WorldTriangle.normal"); break;
        case "corners": if (value.corners !== undefined) for (let i = check.length(value.corners, 3, "WorldTriangle.corners"); i-- > 0; ) pos.write(at + 32 + i * 24, value.corners[i], "WorldTriangle.corners"); break;
        default: throw check.unknown(key, label, ["collider", "triangle", "material", "normal", "corners"]);
      }
    }
  },
};

export const debugItem: Codec<types.DebugItem> = {
  name: "DebugItem",
  size: 112,
  reset: null,
  make: () => ({
    kind: debugKind.first,
    collider: null,
    mover: null,
    triangle: 0,
    normal: vec3.make(),
    pointCount: 0,
    points: [],
  }),
  read(at, out, ids) {
    const view = memory();
    out.kind = debugKind.nameOf(view.getInt32(at + 0, true));
    out.collider = ids.collider.read(at + 4);
    out.mover = ids.mover.read(at + 12);
    out.triangle = view.getUint32(at + 20, true);
    vec3.read(at + 24, out.normal);
    out.pointCount = view.getUint32(at + 36, true);
    out.points = resize(out.points, view.getUint32(at + 36, true), pos);
    for (let i = 0; i < out.points.length; i++) pos.read(at + 40 + i * 24, out.points[i]);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "kind": if (value.kind !== undefined) view.setInt32(at + 0, debugKind.numberOf(value.kind, "DebugItem.kind"), true); break;
        case "collider": if (value.collider !== undefined) ids.collider.write(at + 4, value.collider, "DebugItem.collider"); break;
        case "mover": if (value.mover !== undefined) ids.mover.write(at + 12, value.mover, "DebugItem.mover"); break;
        case "triangle": if (value.triangle !== undefined) view.setUint32(at + 20, check.word(value.triangle, "DebugItem.triangle"), true); break;
        case "normal": if (value.normal !== undefined) vec3.write(at + 24, value.normal, "DebugItem.normal"); break;
        case "pointCount": if (value.pointCount !== undefined) view.setUint32(at + 36, check.word(value.pointCount, "DebugItem.pointCount"), true); break;
        case "points": if (value.points !== undefined) for (let i = check.length(value.points, 3, "DebugItem.points"); i-- > 0; ) pos.write(at + 40 + i * 24, value.points[i], "DebugItem.points"); break;
        default: throw check.unknown(key, label, ["kind", "collider", "mover", "triangle", "normal", "pointCount", "points"]);
      }
    }
  },
};

export const debugDraw: Codec<types.DebugDraw> = {
  name: "DebugDraw",
  size: 48,
  reset: (at) => { c.fh_default_debug_draw(at); },
  make: () => ({
    center: pos.make(),
    reach: 0,
    wireframe: false,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 8, out.center);
    out.reach = view.getFloat64(at + 32, true);
    out.wireframe = view.getUint8(at + 40) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "draw": break;
        case "center": if (value.center !== undefined) pos.write(at + 8, value.center, "DebugDraw.center"); break;
        case "reach": if (value.reach !== undefined) view.setFloat64(at + 32, check.real(value.reach, "DebugDraw.reach"), true); break;
        case "wireframe": if (value.wireframe !== undefined) view.setUint8(at + 40, check.flag(value.wireframe, "DebugDraw.wireframe")); break;
        default: throw check.unknown(key, label, ["center", "reach", "wireframe"]);
      }
    }
  },
};

export const field: Codec<types.Field> = {
  name: "Field",
  size: 80,
  reset: null,
  make: () => ({
    name: "",
    sceneKey: "",
    choices: "",
    type: fieldType.first,
    count: 0,
    unit: unit.first,
    offset: 0,
    lowest: 0,
    highest: 0,
    defaultValues: Array.from({ length: 4 }, () => 0),
  }),
  read(at, out) {
    const view = memory();
    out.name = readText(view.getUint32(at + 0, true));
    out.sceneKey = readText(view.getUint32(at + 4, true));
    out.choices = readText(view.getUint32(at + 8, true));
    out.type = fieldType.nameOf(view.getInt32(at + 12, true));
    out.count = view.getUint32(at + 16, true);
    out.unit = unit.nameOf(view.getInt32(at + 20, true));
    out.offset = view.getUint32(at + 24, true);
    out.lowest = view.getFloat64(at + 32, true);
    out.highest = view.getFloat64(at + 40, true);
    for (let i = 0; i < out.defaultValues.length; i++) out.defaultValues[i] = view.getFloat64(at + 48 + i * 8, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "name": break;
        case "sceneKey": break;
        case "choices": break;
        case "type": if (value.type !== undefined) view.setInt32(at + 12, fieldType.numberOf(value.type, "Field.type"), true); break;
        case "count": if (value.count !== undefined) view.setUint32(at + 16, check.word(value.count, "Field.count"), true); break;
        case "unit": if (value.unit !== undefined) view.setInt32(at + 20, unit.numberOf(value.unit, "Field.unit"), true); break;
        case "offset": if (value.offset !== undefined) view.setUint32(at + 24, check.word(value.offset, "Field.offset"), true); break;
        case "lowest": if (value.lowest !== undefined) view.setFloat64(at + 32, check.real(value.lowest, "Field.lowest"), true); break;
        case "highest": if (value.highest !== undefined) view.setFloat64(at + 40, check.real(value.highest, "Field.highest"), true); break;
        case "defaultValues": if (value.defaultValues !== undefined) for (let i = check.length(value.defaultValues, 4, "Field.defaultValues"); i-- > 0; ) view.setFloat64(at + 48 + i * 8, check.real(value.defaultValues[i], "Field.defaultValues"), true); break;
        default: throw check.unknown(key, label, ["name", "sceneKey", "choices", "type", "count", "unit", "offset", "lowest", "highest", "defaultValues"]);
      }
    }
  },
};

export const levelCollider: Codec<types.LevelCollider> = {
  name: "LevelCollider",
  size: 12,
  reset: null,
  make: () => ({
    collider: null,
    name: "",
  }),
  read(at, out, ids) {
    const view = memory();
    out.collider = ids.collider.read(at + 0);
    out.name = readText(view.getUint32(at + 8, true));
    return out;
  },
  write(at, value, label, ids) {
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "collider": if (value.collider !== undefined) ids.collider.write(at + 0, value.collider, "LevelCollider.collider"); break;
        case "name": break;
        default: throw check.unknown(key, label, ["collider", "name"]);
      }
    }
  },
};

export const levelInfo: Codec<types.LevelInfo> = {
  name: "LevelInfo",
  size: 24,
  reset: null,
  make: () => withJson({
    id: 0n,
    name: "",
    version: 0,
    shapeCount: 0,
    colliderCount: 0,
  }),
  read(at, out) {
    const view = memory();
    out.id = readKey(at + 0, out.id);
    out.name = readText(view.getUint32(at + 8, true));
    out.version = view.getUint32(at + 12, true);
    out.shapeCount = view.getUint32(at + 16, true);
    out.colliderCount = view.getUint32(at + 20, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "id": if (value.id !== undefined) view.setBigUint64(at + 0, check.key(value.id, "LevelInfo.id"), true); break;
        case "name": break;
        case "version": if (value.version !== undefined) view.setUint32(at + 12, check.word(value.version, "LevelInfo.version"), true); break;
        case "shapeCount": if (value.shapeCount !== undefined) view.setUint32(at + 16, check.word(value.shapeCount, "LevelInfo.shapeCount"), true); break;
        case "colliderCount": if (value.colliderCount !== undefined) view.setUint32(at + 20, check.word(value.colliderCount, "LevelInfo.colliderCount"), true); break;
        default: throw check.unknown(key, label, ["id", "name", "version", "shapeCount", "colliderCount"]);
      }
    }
  },
};

export const levelPlacement: Codec<types.LevelPlacement> = {
  name: "LevelPlacement",
  size: 48,
  reset: (at) => { c.fh_default_level_placement(at); },
  make: () => withJson({
    position: pos.make(),
    rotation: quat.make(),
    keyOffset: 0n,
  }),
  read(at, out) {
    pos.read(at + 0, out.position);
    quat.read(at + 24, out.rotation);
    out.keyOffset = readKey(at + 40, out.keyOffset);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "LevelPlacement.position"); break;
        case "rotation": if (value.rotation !== undefined) quat.write(at + 24, value.rotation, "LevelPlacement.rotation"); break;
        case "keyOffset": if (value.keyOffset !== undefined) view.setBigUint64(at + 40, check.key(value.keyOffset, "LevelPlacement.keyOffset"), true); break;
        default: throw check.unknown(key, label, ["position", "rotation", "keyOffset"]);
      }
    }
  },
};

export const modeStep: Codec<types.ModeStep> = {
  name: "ModeStep",
  size: 208,
  reset: null,
  make: () => ({
    character: null,
    mover: null,
    worker: 0,
    dt: 0,
    filter: filter.make(),
    capsule: capsule.make(),
    velocity: vec3.make(),
    knockback: vec3.make(),
    carriedVelocity: vec3.make(),
    facing: vec3.make(),
    turned: 0,
    onGround: false,
    canJump: false,
    move: vec3.make(),
    jumpPressed: false,
    jumpWanted: false,
    buttonsPressed: 0,
    active: false,
    time: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    out.character = ids.character.read(at + 4);
    out.mover = ids.mover.read(at + 12);
    out.worker = view.getUint32(at + 20, true);
    out.dt = view.getFloat32(at + 24, true);
    filter.read(at + 36, out.filter, ids);
    capsule.read(at + 64, out.capsule, ids);
    vec3.read(at + 112, out.velocity);
    vec3.read(at + 124, out.knockback);
    vec3.read(at + 136, out.carriedVelocity);
    vec3.read(at + 148, out.facing);
    out.turned = view.getFloat32(at + 160, true);
    out.onGround = view.getUint8(at + 164) !== 0;
    out.canJump = view.getUint8(at + 165) !== 0;
    vec3.read(at + 168, out.move);
    out.jumpPressed = view.getUint8(at + 180) !== 0;
    out.jumpWanted = view.getUint8(at + 181) !== 0;
    out.buttonsPressed = view.getUint32(at + 184, true);
    out.active = view.getUint8(at + 188) !== 0;
    out.time = view.getFloat32(at + 192, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "world": break;
        case "character": if (value.character !== undefined) ids.character.write(at + 4, value.character, "ModeStep.character"); break;
        case "mover": if (value.mover !== undefined) ids.mover.write(at + 12, value.mover, "ModeStep.mover"); break;
        case "worker": if (value.worker !== undefined) view.setUint32(at + 20, check.word(value.worker, "ModeStep.worker"), true); break;
        case "dt": if (value.dt !== undefined) view.setFloat32(at + 24, check.real(value.dt, "ModeStep.dt"), true); break;
        case "settings": break;
        case "input": break;
        case "filter": if (value.filter !== undefined) filter.write(at + 36, value.filter, "ModeStep.filter", ids); break;
        case "capsule": if (value.capsule !== undefined) capsule.write(at + 64, value.capsule, "ModeStep.capsule", ids); break;
        case "velocity": if (value.velocity !== undefined) vec3.write(at + 112, value.velocity, "ModeStep.velocity"); break;
        case "knockback": if (value.knockback !== undefined) vec3.write(at + 124, value.knockback, "ModeStep.knockback"); break;
        case "carriedVelocity": if (value.carriedVelocity !== undefined) vec3.write(at + 136, value.carriedVelocity, "ModeStep.carriedVelocity"); break;
        case "facing": if (value.facing !== undefined) vec3.write(at + 148, value.facing, "ModeStep.facing"); break;
        case "turned": if (value.turned !== undefined) view.setFloat32(at + 160, check.real(value.turned, "ModeStep.turned"), true); break;
        case "onGround": if (value.onGround !== undefined) view.setUint8(at + 164, check.flag(value.onGround, "ModeStep.onGround")); break;
        case "canJump": if (value.canJump !== undefined) view.setUint8(at + 165, check.flag(value.canJump, "ModeStep.canJump")); break;
        case "move": if (value.move !== undefined) vec3.write(at + 168, value.move, "ModeStep.move"); break;
        case "jumpPressed": if (value.jumpPressed !== undefined) view.setUint8(at + 180, check.flag(value.jumpPressed, "ModeStep.jumpPressed")); break;
        case "jumpWanted": if (value.jumpWanted !== undefined) view.setUint8(at + 181, check.flag(value.jumpWanted, "ModeStep.jumpWanted")); break;
        case "buttonsPressed": if (value.buttonsPressed !== undefined) view.setUint32(at + 184, check.word(value.buttonsPressed, "ModeStep.buttonsPressed"), true); break;
        case "active": if (value.active !== undefined) view.setUint8(at + 188, check.flag(value.active, "ModeStep.active")); break;
        case "time": if (value.time !== undefined) view.setFloat32(at + 192, check.real(value.time, "ModeStep.time"), true); break;
        default: throw check.unknown(key, label, ["character", "mover", "worker", "dt", "filter", "capsule", "velocity", "knockback", "carriedVelocity", "facing", "turned", "onGround", "canJump", "move", "jumpPressed", "jumpWanted", "buttonsPressed", "active", "time"]);
      }
    }
  },
};

export const motion: Codec<types.Motion> = {
  name: "Motion",
  size: 100,
  reset: null,
  make: () => ({
    kind: motionKind.first,
    velocity: vec3.make(),
    knockback: vec3.make(),
    offset: vec3.make(),
    move: vec3.make(),
    facing: vec3.make(),
    gravityScale: 0,
    maxFallSpeed: 0,
    carrier: null,
    crouch: false,
    steps: false,
    mayJump: false,
    jumps: false,
    refillsAirJumps: false,
    animation: animation.first,
    clipTime: 0,
    clipPlaysOnce: false,
  }),
  read(at, out, ids) {
    const view = memory();
    out.kind = motionKind.nameOf(view.getInt32(at + 0, true));
    vec3.read(at + 4, out.velocity);
    vec3.read(at + 16, out.knockback);
    vec3.read(at + 28, out.offset);
    vec3.read(at + 40, out.move);
    vec3.read(at + 52, out.facing);
    out.gravityScale = view.getFloat32(at + 64, true);
    out.maxFallSpeed = view.getFloat32(at + 68, true);
    out.carrier = ids.collider.read(at + 72);
    out.crouch = view.getUint8(at + 80) !== 0;
    out.steps = view.getUint8(at + 81) !== 0;
    out.mayJump = view.getUint8(at + 82) !== 0;
    out.jumps = view.getUint8(at + 83) !== 0;
    out.refillsAirJumps = view.getUint8(at + 84) !== 0;
    out.animation = animation.nameOf(view.getInt32(at + 88, true));
    out.clipTime = view.getFloat32(at + 92, true);
    out.clipPlaysOnce = view.getUint8(at + 96) !== 0;
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "kind": if (value.kind !== undefined) view.setInt32(at + 0, motionKind.numberOf(value.kind, "Motion.kind"), true); break;
        case "velocity": if (value.velocity !== undefined) vec3.write(at + 4, value.velocity, "Motion.velocity"); break;
        case "knockback": if (value.knockback !== undefined) vec3.write(at + 16, value.knockback, "Motion.knockback"); break;
        case "offset": if (value.offset !== undefined) vec3.write(at + 28, value.offset, "Motion.offset"); break;
        case "move": if (value.move !== undefined) vec3.write(at + 40, value.move, "Motion.move"); break;
        case "facing": if (value.facing !== undefined) vec3.write(at + 52, value.facing, "Motion.facing"); break;
        case "gravityScale": if (value.gravityScale !== undefined) view.setFloat32(at + 64, check.real(value.gravityScale, "Motion.gravityScale"), true); break;
        case "maxFallSpeed": if (value.maxFallSpeed !== undefined) view.setFloat32(at + 68, check.real(value.maxFallSpeed, "Motion.maxFallSpeed"), true); break;
        case "carrier": if (value.carrier !== undefined) ids.collider.write(at + 72, value.carrier, "Motion.carrier"); break;
        case "crouch": if (value.crouch !== undefined) view.setUint8(at + 80, check.flag(value.crouch, "Motion.crouch")); break;
        case "steps": if (value.steps !== undefined) view.setUint8(at + 81, check.flag(value.steps, "Motion.steps")); break;
        case "mayJump": if (value.mayJump !== undefined) view.setUint8(at + 82, check.flag(value.mayJump, "Motion.mayJump")); break;
        case "jumps": if (value.jumps !== undefined) view.setUint8(at + 83, check.flag(value.jumps, "Motion.jumps")); break;
        case "refillsAirJumps": if (value.refillsAirJumps !== undefined) view.setUint8(at + 84, check.flag(value.refillsAirJumps, "Motion.refillsAirJumps")); break;
        case "animation": if (value.animation !== undefined) view.setInt32(at + 88, animation.numberOf(value.animation, "Motion.animation"), true); break;
        case "clipTime": if (value.clipTime !== undefined) view.setFloat32(at + 92, check.real(value.clipTime, "Motion.clipTime"), true); break;
        case "clipPlaysOnce": if (value.clipPlaysOnce !== undefined) view.setUint8(at + 96, check.flag(value.clipPlaysOnce, "Motion.clipPlaysOnce")); break;
        default: throw check.unknown(key, label, ["kind", "velocity", "knockback", "offset", "move", "facing", "gravityScale", "maxFallSpeed", "carrier", "crouch", "steps", "mayJump", "jumps", "refillsAirJumps", "animation", "clipTime", "clipPlaysOnce"]);
      }
    }
  },
};

export const modeDef: Codec<types.ModeDef> = {
  name: "ModeDef",
  size: 32,
  reset: (at) => { c.fh_default_mode_def(at); },
  make: () => ({
    key: 0,
    stateSize: 0,
    yields: false,
  }),
  read(at, out) {
    const view = memory();
    out.key = view.getUint32(at + 0, true);
    out.stateSize = view.getUint32(at + 4, true);
    out.yields = view.getUint8(at + 8) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "key": if (value.key !== undefined) view.setUint32(at + 0, check.word(value.key, "ModeDef.key"), true); break;
        case "stateSize": if (value.stateSize !== undefined) view.setUint32(at + 4, check.word(value.stateSize, "ModeDef.stateSize"), true); break;
        case "yields": if (value.yields !== undefined) view.setUint8(at + 8, check.flag(value.yields, "ModeDef.yields")); break;
        case "update": break;
        case "begins": break;
        case "move": break;
        case "ends": break;
        default: throw check.unknown(key, label, ["key", "stateSize", "yields"]);
      }
    }
  },
};

export const namedNode: Codec<types.NamedNode> = {
  name: "NamedNode",
  size: 12,
  reset: null,
  make: () => ({
    name: "",
    meshName: "",
    parent: 0,
  }),
  read(at, out) {
    const view = memory();
    out.name = readText(view.getUint32(at + 0, true));
    out.meshName = readText(view.getUint32(at + 4, true));
    out.parent = view.getUint32(at + 8, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "name": break;
        case "meshName": break;
        case "parent": if (value.parent !== undefined) view.setUint32(at + 8, check.word(value.parent, "NamedNode.parent"), true); break;
        default: throw check.unknown(key, label, ["name", "meshName", "parent"]);
      }
    }
  },
};

export const nodeRole: Codec<types.NodeRole> = {
  name: "NodeRole",
  size: 8,
  reset: null,
  make: () => ({
    collision: collision.first,
    hidden: false,
    marked: false,
  }),
  read(at, out) {
    const view = memory();
    out.collision = collision.nameOf(view.getInt32(at + 0, true));
    out.hidden = view.getUint8(at + 4) !== 0;
    out.marked = view.getUint8(at + 5) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "collision": if (value.collision !== undefined) view.setInt32(at + 0, collision.numberOf(value.collision, "NodeRole.collision"), true); break;
        case "hidden": if (value.hidden !== undefined) view.setUint8(at + 4, check.flag(value.hidden, "NodeRole.hidden")); break;
        case "marked": if (value.marked !== undefined) view.setUint8(at + 5, check.flag(value.marked, "NodeRole.marked")); break;
        default: throw check.unknown(key, label, ["collision", "hidden", "marked"]);
      }
    }
  },
};

export const pose: Codec<types.Pose> = {
  name: "Pose",
  size: 40,
  reset: null,
  make: () => ({
    position: pos.make(),
    rotation: quat.make(),
  }),
  read(at, out) {
    pos.read(at + 0, out.position);
    quat.read(at + 24, out.rotation);
    return out;
  },
  write(at, value, label) {
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "Pose.position"); break;
        case "rotation": if (value.rotation !== undefined) quat.write(at + 24, value.rotation, "Pose.rotation"); break;
        default: throw check.unknown(key, label, ["position", "rotation"]);
      }
    }
  },
};

export const platformMotion: Codec<types.PlatformMotion> = {
  name: "PlatformMotion",
  size: 136,
  reset: (at) => { c.fh_default_platform_motion(at); },
  make: () => ({
    home: pose.make(),
    velocity: pos.make(),
    spin: pos.make(),
    travel: pos.make(),
    travelTime: 0,
    pause: 0,
    delay: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    pose.read(at + 0, out.home, ids);
    pos.read(at + 40, out.velocity);
    pos.read(at + 64, out.spin);
    pos.read(at + 88, out.travel);
    out.travelTime = view.getFloat64(at + 112, true);
    out.pause = view.getFloat64(at + 120, true);
    out.delay = view.getFloat64(at + 128, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "home": if (value.home !== undefined) pose.write(at + 0, value.home, "PlatformMotion.home", ids); break;
        case "velocity": if (value.velocity !== undefined) pos.write(at + 40, value.velocity, "PlatformMotion.velocity"); break;
        case "spin": if (value.spin !== undefined) pos.write(at + 64, value.spin, "PlatformMotion.spin"); break;
        case "travel": if (value.travel !== undefined) pos.write(at + 88, value.travel, "PlatformMotion.travel"); break;
        case "travelTime": if (value.travelTime !== undefined) view.setFloat64(at + 112, check.real(value.travelTime, "PlatformMotion.travelTime"), true); break;
        case "pause": if (value.pause !== undefined) view.setFloat64(at + 120, check.real(value.pause, "PlatformMotion.pause"), true); break;
        case "delay": if (value.delay !== undefined) view.setFloat64(at + 128, check.real(value.delay, "PlatformMotion.delay"), true); break;
        default: throw check.unknown(key, label, ["home", "velocity", "spin", "travel", "travelTime", "pause", "delay"]);
      }
    }
  },
};

export const triggerEvent: Codec<types.TriggerEvent> = {
  name: "TriggerEvent",
  size: 40,
  reset: null,
  make: () => withJson({
    kind: triggerEventKind.first,
    trigger: null,
    mover: null,
    triggerKey: 0n,
    moverKey: 0n,
  }),
  read(at, out, ids) {
    const view = memory();
    out.kind = triggerEventKind.nameOf(view.getInt32(at + 0, true));
    out.trigger = ids.collider.read(at + 4);
    out.mover = ids.mover.read(at + 12);
    out.triggerKey = readKey(at + 24, out.triggerKey);
    out.moverKey = readKey(at + 32, out.moverKey);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "kind": if (value.kind !== undefined) view.setInt32(at + 0, triggerEventKind.numberOf(value.kind, "TriggerEvent.kind"), true); break;
        case "trigger": if (value.trigger !== undefined) ids.collider.write(at + 4, value.trigger, "TriggerEvent.trigger"); break;
        case "mover": if (value.mover !== undefined) ids.mover.write(at + 12, value.mover, "TriggerEvent.mover"); break;
        case "triggerKey": if (value.triggerKey !== undefined) view.setBigUint64(at + 24, check.key(value.triggerKey, "TriggerEvent.triggerKey"), true); break;
        case "moverKey": if (value.moverKey !== undefined) view.setBigUint64(at + 32, check.key(value.moverKey, "TriggerEvent.moverKey"), true); break;
        default: throw check.unknown(key, label, ["kind", "trigger", "mover", "triggerKey", "moverKey"]);
      }
    }
  },
};

export const netStats: Codec<types.NetStats> = {
  name: "NetStats",
  size: 56,
  reset: null,
  make: () => withJson({
    roundTrip: 0,
    loss: 0,
    bytesSent: 0n,
    bytesReceived: 0n,
    damaged: 0,
    late: 0,
    repeated: 0,
    foreign: 0,
    missedInputs: 0,
    corrections: 0,
    desyncs: 0,
  }),
  read(at, out) {
    const view = memory();
    out.roundTrip = view.getFloat32(at + 0, true);
    out.loss = view.getFloat32(at + 4, true);
    out.bytesSent = readKey(at + 8, out.bytesSent);
    out.bytesReceived = readKey(at + 16, out.bytesReceived);
    out.damaged = view.getUint32(at + 24, true);
    out.late = view.getUint32(at + 28, true);
    out.repeated = view.getUint32(at + 32, true);
    out.foreign = view.getUint32(at + 36, true);
    out.missedInputs = view.getUint32(at + 40, true);
    out.corrections = view.getUint32(at + 44, true);
    out.desyncs = view.getUint32(at + 48, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "roundTrip": if (value.roundTrip !== undefined) view.setFloat32(at + 0, check.real(value.roundTrip, "NetStats.roundTrip"), true); break;
        case "loss": if (value.loss !== undefined) view.setFloat32(at + 4, check.real(value.loss, "NetStats.loss"), true); break;
        case "bytesSent": if (value.bytesSent !== undefined) view.setBigUint64(at + 8, check.key(value.bytesSent, "NetStats.bytesSent"), true); break;
        case "bytesReceived": if (value.bytesReceived !== undefined) view.setBigUint64(at + 16, check.key(value.bytesReceived, "NetStats.bytesReceived"), true); break;
        case "damaged": if (value.damaged !== undefined) view.setUint32(at + 24, check.word(value.damaged, "NetStats.damaged"), true); break;
        case "late": if (value.late !== undefined) view.setUint32(at + 28, check.word(value.late, "NetStats.late"), true); break;
        case "repeated": if (value.repeated !== undefined) view.setUint32(at + 32, check.word(value.repeated, "NetStats.repeated"), true); break;
        case "foreign": if (value.foreign !== undefined) view.setUint32(at + 36, check.word(value.foreign, "NetStats.foreign"), true); break;
        case "missedInputs": if (value.missedInputs !== undefined) view.setUint32(at + 40, check.word(value.missedInputs, "NetStats.missedInputs"), true); break;
        case "corrections": if (value.corrections !== undefined) view.setUint32(at + 44, check.word(value.corrections, "NetStats.corrections"), true); break;
        case "desyncs": if (value.desyncs !== undefined) view.setUint32(at + 48, check.word(value.desyncs, "NetStats.desyncs"), true); break;
        default: throw check.unknown(key, label, ["roundTrip", "loss", "bytesSent", "bytesReceived", "damaged", "late", "repeated", "foreign", "missedInputs", "corrections", "desyncs"]);
      }
    }
  },
};

export const serverDef: Codec<types.ServerDef> = {
  name: "ServerDef",
  size: 44,
  reset: (at) => { c.fh_default_server_def(at); },
  make: () => ({
    level: "",
    tickRate: 0,
    snapshotRate: 0,
    packetSize: 0,
    maxPlayers: 0,
    timeout: 0,
    viewDistance: 0,
    nearDistance: 0,
    rewindTime: 0,
  }),
  read(at, out) {
    const view = memory();
    out.level = readText(view.getUint32(at + 0, true));
    out.tickRate = view.getUint32(at + 4, true);
    out.snapshotRate = view.getUint32(at + 8, true);
    out.packetSize = view.getUint32(at + 12, true);
    out.maxPlayers = view.getUint32(at + 16, true);
    out.timeout = view.getFloat32(at + 20, true);
    out.viewDistance = view.getFloat32(at + 24, true);
    out.nearDistance = view.getFloat32(at + 28, true);
    out.rewindTime = view.getFloat32(at + 32, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "level": break;
        case "tickRate": if (value.tickRate !== undefined) view.setUint32(at + 4, check.word(value.tickRate, "ServerDef.tickRate"), true); break;
        case "snapshotRate": if (value.snapshotRate !== undefined) view.setUint32(at + 8, check.word(value.snapshotRate, "ServerDef.snapshotRate"), true); break;
        case "packetSize": if (value.packetSize !== undefined) view.setUint32(at + 12, check.word(value.packetSize, "ServerDef.packetSize"), true); break;
        case "maxPlayers": if (value.maxPlayers !== undefined) view.setUint32(at + 16, check.word(value.maxPlayers, "ServerDef.maxPlayers"), true); break;
        case "timeout": if (value.timeout !== undefined) view.setFloat32(at + 20, check.real(value.timeout, "ServerDef.timeout"), true); break;
        case "viewDistance": if (value.viewDistance !== undefined) view.setFloat32(at + 24, check.real(value.viewDistance, "ServerDef.viewDistance"), true); break;
        case "nearDistance": if (value.nearDistance !== undefined) view.setFloat32(at + 28, check.real(value.nearDistance, "ServerDef.nearDistance"), true); break;
        case "rewindTime": if (value.rewindTime !== undefined) view.setFloat32(at + 32, check.real(value.rewindTime, "ServerDef.rewindTime"), true); break;
        case "beforeStep": break;
        default: throw check.unknown(key, label, ["level", "tickRate", "snapshotRate", "packetSize", "maxPlayers", "timeout", "viewDistance", "nearDistance", "rewindTime"]);
      }
    }
  },
};

export const serverEvent: Codec<types.ServerEvent> = {
  name: "ServerEvent",
  size: 16,
  reset: null,
  make: () => ({
    kind: serverEventKind.first,
    connection: 0,
    character: null,
  }),
  read(at, out, ids) {
    const view = memory();
    out.kind = serverEventKind.nameOf(view.getInt32(at + 0, true));
    out.connection = view.getUint32(at + 4, true);
    out.character = ids.character.read(at + 8);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "kind": if (value.kind !== undefined) view.setInt32(at + 0, serverEventKind.numberOf(value.kind, "ServerEvent.kind"), true); break;
        case "connection": if (value.connection !== undefined) view.setUint32(at + 4, check.word(value.connection, "ServerEvent.connection"), true); break;
        case "character": if (value.character !== undefined) ids.character.write(at + 8, value.character, "ServerEvent.character"); break;
        default: throw check.unknown(key, label, ["kind", "connection", "character"]);
      }
    }
  },
};

export const playerState: Codec<types.PlayerState> = {
  name: "PlayerState",
  size: 184,
  reset: null,
  make: () => ({
    character: null,
    input: characterInput.make(),
    inputMissed: false,
    dataSize: 0,
    data: Array.from({ length: 32 }, () => 0),
    stats: netStats.make(),
  }),
  read(at, out, ids) {
    const view = memory();
    out.character = ids.character.read(at + 0);
    characterInput.read(at + 8, out.input, ids);
    out.inputMissed = view.getUint8(at + 88) !== 0;
    out.dataSize = view.getUint32(at + 92, true);
    for (let i = 0; i < out.data.length; i++) out.data[i] = view.getUint8(at + 96 + i * 1);
    netStats.read(at + 128, out.stats, ids);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "character": if (value.character !== undefined) ids.character.write(at + 0, value.character, "PlayerState.character"); break;
        case "input": if (value.input !== undefined) characterInput.write(at + 8, value.input, "PlayerState.input", ids); break;
        case "inputMissed": if (value.inputMissed !== undefined) view.setUint8(at + 88, check.flag(value.inputMissed, "PlayerState.inputMissed")); break;
        case "dataSize": if (value.dataSize !== undefined) view.setUint32(at + 92, check.word(value.dataSize, "PlayerState.dataSize"), true); break;
        case "data": if (value.data !== undefined) for (let i = check.length(value.data, 32, "PlayerState.data"); i-- > 0; ) view.setUint8(at + 96 + i * 1, check.byte(value.data[i], "PlayerState.data")); break;
        case "stats": if (value.stats !== undefined) netStats.write(at + 128, value.stats, "PlayerState.stats", ids); break;
        default: throw check.unknown(key, label, ["character", "input", "inputMissed", "dataSize", "data", "stats"]);
      }
    }
  },
};

export const serverState: Codec<types.ServerState> = {
  name: "ServerState",
  size: 72,
  reset: null,
  make: () => ({
    tick: 0,
    playerCount: 0,
    refusals: 0,
    stats: netStats.make(),
  }),
  read(at, out, ids) {
    const view = memory();
    out.tick = view.getUint32(at + 0, true);
    out.playerCount = view.getUint32(at + 4, true);
    out.refusals = view.getUint32(at + 8, true);
    netStats.read(at + 16, out.stats, ids);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "tick": if (value.tick !== undefined) view.setUint32(at + 0, check.word(value.tick, "ServerState.tick"), true); break;
        case "playerCount": if (value.playerCount !== undefined) view.setUint32(at + 4, check.word(value.playerCount, "ServerState.playerCount"), true); break;
        case "refusals": if (value.refusals !== undefined) view.setUint32(at + 8, check.word(value.refusals, "ServerState.refusals"), true); break;
        case "stats": if (value.stats !== undefined) netStats.write(at + 16, value.stats, "ServerState.stats", ids); break;
        default: throw check.unknown(key, label, ["tick", "playerCount", "refusals", "stats"]);
      }
    }
  },
};

export const clientDef: Codec<types.ClientDef> = {
  name: "ClientDef",
  size: 24,
  reset: (at) => { c.fh_default_client_def(at); },
  make: () => ({
    level: "",
    inputMargin: 0,
    correctionSpeed: 0,
    snapDistance: 0,
  }),
  read(at, out) {
    const view = memory();
    out.level = readText(view.getUint32(at + 0, true));
    out.inputMargin = view.getFloat32(at + 4, true);
    out.correctionSpeed = view.getFloat32(at + 8, true);
    out.snapDistance = view.getFloat32(at + 12, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "level": break;
        case "inputMargin": if (value.inputMargin !== undefined) view.setFloat32(at + 4, check.real(value.inputMargin, "ClientDef.inputMargin"), true); break;
        case "correctionSpeed": if (value.correctionSpeed !== undefined) view.setFloat32(at + 8, check.real(value.correctionSpeed, "ClientDef.correctionSpeed"), true); break;
        case "snapDistance": if (value.snapDistance !== undefined) view.setFloat32(at + 12, check.real(value.snapDistance, "ClientDef.snapDistance"), true); break;
        case "beforeStep": break;
        default: throw check.unknown(key, label, ["level", "inputMargin", "correctionSpeed", "snapDistance"]);
      }
    }
  },
};

export const clientState: Codec<types.ClientState> = {
  name: "ClientState",
  size: 88,
  reset: null,
  make: () => ({
    status: clientStatus.first,
    character: null,
    tickRate: 0,
    tick: 0,
    confirmedTick: 0,
    blend: 0,
    replayedTicks: 0,
    stats: netStats.make(),
  }),
  read(at, out, ids) {
    const view = memory();
    out.status = clientStatus.nameOf(view.getInt32(at + 0, true));
    out.character = ids.character.read(at + 4);
    out.tickRate = view.getUint32(at + 12, true);
    out.tick = view.getUint32(at + 16, true);
    out.confirmedTick = view.getUint32(at + 20, true);
    out.blend = view.getFloat32(at + 24, true);
    out.replayedTicks = view.getUint32(at + 28, true);
    netStats.read(at + 32, out.stats, ids);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "status": if (value.status !== undefined) view.setInt32(at + 0, clientStatus.numberOf(value.status, "ClientState.status"), true); break;
        case "character": if (value.character !== undefined) ids.character.write(at + 4, value.character, "ClientState.character"); break;
        case "tickRate": if (value.tickRate !== undefined) view.setUint32(at + 12, check.word(value.tickRate, "ClientState.tickRate"), true); break;
        case "tick": if (value.tick !== undefined) view.setUint32(at + 16, check.word(value.tick, "ClientState.tick"), true); break;
        case "confirmedTick": if (value.confirmedTick !== undefined) view.setUint32(at + 20, check.word(value.confirmedTick, "ClientState.confirmedTick"), true); break;
        case "blend": if (value.blend !== undefined) view.setFloat32(at + 24, check.real(value.blend, "ClientState.blend"), true); break;
        case "replayedTicks": if (value.replayedTicks !== undefined) view.setUint32(at + 28, check.word(value.replayedTicks, "ClientState.replayedTicks"), true); break;
        case "stats": if (value.stats !== undefined) netStats.write(at + 32, value.stats, "ClientState.stats", ids); break;
        default: throw check.unknown(key, label, ["status", "character", "tickRate", "tick", "confirmedTick", "blend", "replayedTicks", "stats"]);
      }
    }
  },
};

export const drawnPose: Codec<types.DrawnPose> = {
  name: "DrawnPose",
  size: 88,
  reset: null,
  make: () => withJson({
    key: 0n,
    character: null,
    mover: null,
    own: false,
    snapped: false,
    position: pos.make(),
    rotation: quat.make(),
    height: 0,
    stepOffset: 0,
    animation: animation.first,
    animationPhase: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    out.key = readKey(at + 0, out.key);
    out.character = ids.character.read(at + 8);
    out.mover = ids.mover.read(at + 16);
    out.own = view.getUint8(at + 24) !== 0;
    out.snapped = view.getUint8(at + 25) !== 0;
    pos.read(at + 32, out.position);
    quat.read(at + 56, out.rotation);
    out.height = view.getFloat32(at + 72, true);
    out.stepOffset = view.getFloat32(at + 76, true);
    out.animation = animation.nameOf(view.getInt32(at + 80, true));
    out.animationPhase = view.getFloat32(at + 84, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "key": if (value.key !== undefined) view.setBigUint64(at + 0, check.key(value.key, "DrawnPose.key"), true); break;
        case "character": if (value.character !== undefined) ids.character.write(at + 8, value.character, "DrawnPose.character"); break;
        case "mover": if (value.mover !== undefined) ids.mover.write(at + 16, value.mover, "DrawnPose.mover"); break;
        case "own": if (value.own !== undefined) view.setUint8(at + 24, check.flag(value.own, "DrawnPose.own")); break;
        case "snapped": if (value.snapped !== undefined) view.setUint8(at + 25, check.flag(value.snapped, "DrawnPose.snapped")); break;
        case "position": if (value.position !== undefined) pos.write(at + 32, value.position, "DrawnPose.position"); break;
        case "rotation": if (value.rotation !== undefined) quat.write(at + 56, value.rotation, "DrawnPose.rotation"); break;
        case "height": if (value.height !== undefined) view.setFloat32(at + 72, check.real(value.height, "DrawnPose.height"), true); break;
        case "stepOffset": if (value.stepOffset !== undefined) view.setFloat32(at + 76, check.real(value.stepOffset, "DrawnPose.stepOffset"), true); break;
        case "animation": if (value.animation !== undefined) view.setInt32(at + 80, animation.numberOf(value.animation, "DrawnPose.animation"), true); break;
        case "animationPhase": if (value.animationPhase !== undefined) view.setFloat32(at + 84, check.real(value.animationPhase, "DrawnPose.animationPhase"), true); break;
        default: throw check.unknown(key, label, ["key", "character", "mover", "own", "snapped", "position", "rotation", "height", "stepOffset", "animation", "animationPhase"]);
      }
    }
  },
};

export const clientEvent: Codec<types.ClientEvent> = {
  name: "ClientEvent",
  size: 32,
  reset: null,
  make: () => withJson({
    key: 0n,
    character: null,
    own: false,
    flags: 0,
    impactSpeed: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    out.key = readKey(at + 0, out.key);
    out.character = ids.character.read(at + 8);
    out.own = view.getUint8(at + 16) !== 0;
    out.flags = view.getUint32(at + 20, true);
    out.impactSpeed = view.getFloat32(at + 24, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "key": if (value.key !== undefined) view.setBigUint64(at + 0, check.key(value.key, "ClientEvent.key"), true); break;
        case "character": if (value.character !== undefined) ids.character.write(at + 8, value.character, "ClientEvent.character"); break;
        case "own": if (value.own !== undefined) view.setUint8(at + 16, check.flag(value.own, "ClientEvent.own")); break;
        case "flags": if (value.flags !== undefined) view.setUint32(at + 20, check.word(value.flags, "ClientEvent.flags"), true); break;
        case "impactSpeed": if (value.impactSpeed !== undefined) view.setFloat32(at + 24, check.real(value.impactSpeed, "ClientEvent.impactSpeed"), true); break;
        default: throw check.unknown(key, label, ["key", "character", "own", "flags", "impactSpeed"]);
      }
    }
  },
};

export const desync: Codec<types.Desync> = {
  name: "Desync",
  size: 48,
  reset: null,
  make: () => withJson({
    agreedTick: 0,
    tick: 0,
    comparedTick: 0,
    ofCollider: false,
    key: 0n,
    field: "",
    serverValue: 0,
    clientValue: 0,
  }),
  read(at, out) {
    const view = memory();
    out.agreedTick = view.getUint32(at + 0, true);
    out.tick = view.getUint32(at + 4, true);
    out.comparedTick = view.getUint32(at + 8, true);
    out.ofCollider = view.getUint8(at + 12) !== 0;
    out.key = readKey(at + 16, out.key);
    out.field = readText(view.getUint32(at + 24, true));
    out.serverValue = view.getFloat64(at + 32, true);
    out.clientValue = view.getFloat64(at + 40, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "agreedTick": if (value.agreedTick !== undefined) view.setUint32(at + 0, check.word(value.agreedTick, "Desync.agreedTick"), true); break;
        case "tick": if (value.tick !== undefined) view.setUint32(at + 4, check.word(value.tick, "Desync.tick"), true); break;
        case "comparedTick": if (value.comparedTick !== undefined) view.setUint32(at + 8, check.word(value.comparedTick, "Desync.comparedTick"), true); break;
        case "ofCollider": if (value.ofCollider !== undefined) view.setUint8(at + 12, check.flag(value.ofCollider, "Desync.ofCollider")); break;
        case "key": if (value.key !== undefined) view.setBigUint64(at + 16, check.key(value.key, "Desync.key"), true); break;
        case "field": break;
        case "serverValue": if (value.serverValue !== undefined) view.setFloat64(at + 32, check.real(value.serverValue, "Desync.serverValue"), true); break;
        case "clientValue": if (value.clientValue !== undefined) view.setFloat64(at + 40, check.real(value.clientValue, "Desync.clientValue"), true); break;
        default: throw check.unknown(key, label, ["agreedTick", "tick", "comparedTick", "ofCollider", "key", "field", "serverValue", "clientValue"]);
      }
    }
  },
};

export const surveyPlatform: Codec<types.SurveyPlatform> = {
  name: "SurveyPlatform",
  size: 32,
  reset: null,
  make: () => ({
    collider: null,
    body: 0,
    period: 0,
    delay: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    out.collider = ids.collider.read(at + 0);
    out.body = view.getUint32(at + 8, true);
    out.period = view.getFloat64(at + 16, true);
    out.delay = view.getFloat64(at + 24, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "collider": if (value.collider !== undefined) ids.collider.write(at + 0, value.collider, "SurveyPlatform.collider"); break;
        case "body": if (value.body !== undefined) view.setUint32(at + 8, check.word(value.body, "SurveyPlatform.body"), true); break;
        case "period": if (value.period !== undefined) view.setFloat64(at + 16, check.real(value.period, "SurveyPlatform.period"), true); break;
        case "delay": if (value.delay !== undefined) view.setFloat64(at + 24, check.real(value.delay, "SurveyPlatform.delay"), true); break;
        default: throw check.unknown(key, label, ["collider", "body", "period", "delay"]);
      }
    }
  },
};

export const surveyDef: Codec<types.SurveyDef> = {
  name: "SurveyDef",
  size: 456,
  reset: (at) => { c.fh_default_survey_def(at); },
  make: () => withJson({
    settings: characterSettings.make(),
    dt: 0,
    buttons: 0,
    spacing: 0,
    startCount: 0,
    goalCount: 0,
    goalDistance: 0,
    platformCount: 0,
    maxSteps: 0n,
    maxBytes: 0n,
    workerCount: 0,
    bounded: false,
    lower: pos.make(),
    upper: pos.make(),
  }),
  read(at, out, ids) {
    const view = memory();
    characterSettings.read(at + 0, out.settings, ids);
    out.dt = view.getFloat32(at + 320, true);
    out.buttons = view.getUint32(at + 324, true);
    out.spacing = view.getFloat32(at + 328, true);
    out.startCount = view.getUint32(at + 336, true);
    out.goalCount = view.getUint32(at + 344, true);
    out.goalDistance = view.getFloat32(at + 348, true);
    out.platformCount = view.getUint32(at + 356, true);
    out.maxSteps = readKey(at + 376, out.maxSteps);
    out.maxBytes = readKey(at + 384, out.maxBytes);
    out.workerCount = view.getUint32(at + 392, true);
    out.bounded = view.getUint8(at + 404) !== 0;
    pos.read(at + 408, out.lower);
    pos.read(at + 432, out.upper);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "settings": if (value.settings !== undefined) characterSettings.write(at + 0, value.settings, "SurveyDef.settings", ids); break;
        case "dt": if (value.dt !== undefined) view.setFloat32(at + 320, check.real(value.dt, "SurveyDef.dt"), true); break;
        case "buttons": if (value.buttons !== undefined) view.setUint32(at + 324, check.word(value.buttons, "SurveyDef.buttons"), true); break;
        case "spacing": if (value.spacing !== undefined) view.setFloat32(at + 328, check.real(value.spacing, "SurveyDef.spacing"), true); break;
        case "starts": break;
        case "startCount": if (value.startCount !== undefined) view.setUint32(at + 336, check.word(value.startCount, "SurveyDef.startCount"), true); break;
        case "goals": break;
        case "goalCount": if (value.goalCount !== undefined) view.setUint32(at + 344, check.word(value.goalCount, "SurveyDef.goalCount"), true); break;
        case "goalDistance": if (value.goalDistance !== undefined) view.setFloat32(at + 348, check.real(value.goalDistance, "SurveyDef.goalDistance"), true); break;
        case "platforms": break;
        case "platformCount": if (value.platformCount !== undefined) view.setUint32(at + 356, check.word(value.platformCount, "SurveyDef.platformCount"), true); break;
        case "pose": break;
        case "step": break;
        case "maxSteps": if (value.maxSteps !== undefined) view.setBigUint64(at + 376, check.key(value.maxSteps, "SurveyDef.maxSteps"), true); break;
        case "maxBytes": if (value.maxBytes !== undefined) view.setBigUint64(at + 384, check.key(value.maxBytes, "SurveyDef.maxBytes"), true); break;
        case "workerCount": if (value.workerCount !== undefined) view.setUint32(at + 392, check.word(value.workerCount, "SurveyDef.workerCount"), true); break;
        case "parallelFor": break;
        case "bounded": if (value.bounded !== undefined) view.setUint8(at + 404, check.flag(value.bounded, "SurveyDef.bounded")); break;
        case "lower": if (value.lower !== undefined) pos.write(at + 408, value.lower, "SurveyDef.lower"); break;
        case "upper": if (value.upper !== undefined) pos.write(at + 432, value.upper, "SurveyDef.upper"); break;
        default: throw check.unknown(key, label, ["settings", "dt", "buttons", "spacing", "startCount", "goalCount", "goalDistance", "platformCount", "maxSteps", "maxBytes", "workerCount", "bounded", "lower", "upper"]);
      }
    }
  },
};

export const surveyInfo: Codec<types.SurveyInfo> = {
  name: "SurveyInfo",
  size: 56,
  reset: null,
  make: () => withJson({
    status: surveyStatus.first,
    placeCount: 0,
    linkCount: 0,
    unexploredCount: 0,
    findingCount: 0,
    goalCount: 0,
    spacing: 0,
    steps: 0n,
    bytes: 0n,
    outsideCount: 0,
  }),
  read(at, out) {
    const view = memory();
    out.status = surveyStatus.nameOf(view.getInt32(at + 0, true));
    out.placeCount = view.getUint32(at + 4, true);
    out.linkCount = view.getUint32(at + 8, true);
    out.unexploredCount = view.getUint32(at + 12, true);
    out.findingCount = view.getUint32(at + 16, true);
    out.goalCount = view.getUint32(at + 20, true);
    out.spacing = view.getFloat32(at + 24, true);
    out.steps = readKey(at + 32, out.steps);
    out.bytes = readKey(at + 40, out.bytes);
    out.outsideCount = view.getUint32(at + 48, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "status": if (value.status !== undefined) view.setInt32(at + 0, surveyStatus.numberOf(value.status, "SurveyInfo.status"), true); break;
        case "placeCount": if (value.placeCount !== undefined) view.setUint32(at + 4, check.word(value.placeCount, "SurveyInfo.placeCount"), true); break;
        case "linkCount": if (value.linkCount !== undefined) view.setUint32(at + 8, check.word(value.linkCount, "SurveyInfo.linkCount"), true); break;
        case "unexploredCount": if (value.unexploredCount !== undefined) view.setUint32(at + 12, check.word(value.unexploredCount, "SurveyInfo.unexploredCount"), true); break;
        case "findingCount": if (value.findingCount !== undefined) view.setUint32(at + 16, check.word(value.findingCount, "SurveyInfo.findingCount"), true); break;
        case "goalCount": if (value.goalCount !== undefined) view.setUint32(at + 20, check.word(value.goalCount, "SurveyInfo.goalCount"), true); break;
        case "spacing": if (value.spacing !== undefined) view.setFloat32(at + 24, check.real(value.spacing, "SurveyInfo.spacing"), true); break;
        case "steps": if (value.steps !== undefined) view.setBigUint64(at + 32, check.key(value.steps, "SurveyInfo.steps"), true); break;
        case "bytes": if (value.bytes !== undefined) view.setBigUint64(at + 40, check.key(value.bytes, "SurveyInfo.bytes"), true); break;
        case "outsideCount": if (value.outsideCount !== undefined) view.setUint32(at + 48, check.word(value.outsideCount, "SurveyInfo.outsideCount"), true); break;
        default: throw check.unknown(key, label, ["status", "placeCount", "linkCount", "unexploredCount", "findingCount", "goalCount", "spacing", "steps", "bytes", "outsideCount"]);
      }
    }
  },
};

export const place: Codec<types.Place> = {
  name: "Place",
  size: 40,
  reset: null,
  make: () => ({
    position: pos.make(),
    kind: placeKind.first,
    platform: 0,
    swimming: false,
    crouched: false,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 0, out.position);
    out.kind = placeKind.nameOf(view.getInt32(at + 24, true));
    out.platform = view.getUint32(at + 28, true);
    out.swimming = view.getUint8(at + 32) !== 0;
    out.crouched = view.getUint8(at + 33) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "Place.position"); break;
        case "kind": if (value.kind !== undefined) view.setInt32(at + 24, placeKind.numberOf(value.kind, "Place.kind"), true); break;
        case "platform": if (value.platform !== undefined) view.setUint32(at + 28, check.word(value.platform, "Place.platform"), true); break;
        case "swimming": if (value.swimming !== undefined) view.setUint8(at + 32, check.flag(value.swimming, "Place.swimming")); break;
        case "crouched": if (value.crouched !== undefined) view.setUint8(at + 33, check.flag(value.crouched, "Place.crouched")); break;
        default: throw check.unknown(key, label, ["position", "kind", "platform", "swimming", "crouched"]);
      }
    }
  },
};

export const link: Codec<types.Link> = {
  name: "Link",
  size: 24,
  reset: null,
  make: () => ({
    from: 0,
    to: 0,
    kind: linkKind.first,
    buttons: 0,
    duration: 0,
    hasMargin: false,
  }),
  read(at, out) {
    const view = memory();
    out.from = view.getUint32(at + 0, true);
    out.to = view.getUint32(at + 4, true);
    out.kind = linkKind.nameOf(view.getInt32(at + 8, true));
    out.buttons = view.getUint32(at + 12, true);
    out.duration = view.getFloat32(at + 16, true);
    out.hasMargin = view.getUint8(at + 20) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "from": if (value.from !== undefined) view.setUint32(at + 0, check.word(value.from, "Link.from"), true); break;
        case "to": if (value.to !== undefined) view.setUint32(at + 4, check.word(value.to, "Link.to"), true); break;
        case "kind": if (value.kind !== undefined) view.setInt32(at + 8, linkKind.numberOf(value.kind, "Link.kind"), true); break;
        case "buttons": if (value.buttons !== undefined) view.setUint32(at + 12, check.word(value.buttons, "Link.buttons"), true); break;
        case "duration": if (value.duration !== undefined) view.setFloat32(at + 16, check.real(value.duration, "Link.duration"), true); break;
        case "hasMargin": if (value.hasMargin !== undefined) view.setUint8(at + 20, check.flag(value.hasMargin, "Link.hasMargin")); break;
        default: throw check.unknown(key, label, ["from", "to", "kind", "buttons", "duration", "hasMargin"]);
      }
    }
  },
};

export const offMeshLink: Codec<types.OffMeshLink> = {
  name: "OffMeshLink",
  size: 56,
  reset: null,
  make: () => ({
    start: pos.make(),
    end: pos.make(),
    kind: linkKind.first,
    radius: 0,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 0, out.start);
    pos.read(at + 24, out.end);
    out.kind = linkKind.nameOf(view.getInt32(at + 48, true));
    out.radius = view.getFloat32(at + 52, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "start": if (value.start !== undefined) pos.write(at + 0, value.start, "OffMeshLink.start"); break;
        case "end": if (value.end !== undefined) pos.write(at + 24, value.end, "OffMeshLink.end"); break;
        case "kind": if (value.kind !== undefined) view.setInt32(at + 48, linkKind.numberOf(value.kind, "OffMeshLink.kind"), true); break;
        case "radius": if (value.radius !== undefined) view.setFloat32(at + 52, check.real(value.radius, "OffMeshLink.radius"), true); break;
        default: throw check.unknown(key, label, ["start", "end", "kind", "radius"]);
      }
    }
  },
};

export const finding: Codec<types.Finding> = {
  name: "Finding",
  size: 88,
  reset: null,
  make: () => ({
    kind: findingKind.first,
    position: pos.make(),
    lower: pos.make(),
    upper: pos.make(),
    proof: 0,
  }),
  read(at, out) {
    const view = memory();
    out.kind = findingKind.nameOf(view.getInt32(at + 0, true));
    pos.read(at + 8, out.position);
    pos.read(at + 32, out.lower);
    pos.read(at + 56, out.upper);
    out.proof = view.getUint32(at + 80, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "kind": if (value.kind !== undefined) view.setInt32(at + 0, findingKind.numberOf(value.kind, "Finding.kind"), true); break;
        case "position": if (value.position !== undefined) pos.write(at + 8, value.position, "Finding.position"); break;
        case "lower": if (value.lower !== undefined) pos.write(at + 32, value.lower, "Finding.lower"); break;
        case "upper": if (value.upper !== undefined) pos.write(at + 56, value.upper, "Finding.upper"); break;
        case "proof": if (value.proof !== undefined) view.setUint32(at + 80, check.word(value.proof, "Finding.proof"), true); break;
        default: throw check.unknown(key, label, ["kind", "position", "lower", "upper", "proof"]);
      }
    }
  },
};

export const goal: Codec<types.Goal> = {
  name: "Goal",
  size: 32,
  reset: null,
  make: () => ({
    status: goalStatus.first,
    proof: 0,
    nearest: pos.make(),
  }),
  read(at, out) {
    const view = memory();
    out.status = goalStatus.nameOf(view.getInt32(at + 0, true));
    out.proof = view.getUint32(at + 4, true);
    pos.read(at + 8, out.nearest);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "status": if (value.status !== undefined) view.setInt32(at + 0, goalStatus.numberOf(value.status, "Goal.status"), true); break;
        case "proof": if (value.proof !== undefined) view.setUint32(at + 4, check.word(value.proof, "Goal.proof"), true); break;
        case "nearest": if (value.nearest !== undefined) pos.write(at + 8, value.nearest, "Goal.nearest"); break;
        default: throw check.unknown(key, label, ["status", "proof", "nearest"]);
      }
    }
  },
};

export const routeRules: Codec<types.RouteRules> = {
  name: "RouteRules",
  size: 20,
  reset: (at) => { c.fh_default_route_rules(at); },
  make: () => ({
    jumps: false,
    ladders: false,
    swims: false,
    rides: false,
    pads: false,
    longestDrop: 0,
    waterCost: 0,
    shared: false,
  }),
  read(at, out) {
    const view = memory();
    out.jumps = view.getUint8(at + 0) !== 0;
    out.ladders = view.getUint8(at + 1) !== 0;
    out.swims = view.getUint8(at + 2) !== 0;
    out.rides = view.getUint8(at + 3) !== 0;
    out.pads = view.getUint8(at + 4) !== 0;
    out.longestDrop = view.getFloat32(at + 8, true);
    out.waterCost = view.getFloat32(at + 12, true);
    out.shared = view.getUint8(at + 16) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "jumps": if (value.jumps !== undefined) view.setUint8(at + 0, check.flag(value.jumps, "RouteRules.jumps")); break;
        case "ladders": if (value.ladders !== undefined) view.setUint8(at + 1, check.flag(value.ladders, "RouteRules.ladders")); break;
        case "swims": if (value.swims !== undefined) view.setUint8(at + 2, check.flag(value.swims, "RouteRules.swims")); break;
        case "rides": if (value.rides !== undefined) view.setUint8(at + 3, check.flag(value.rides, "RouteRules.rides")); break;
        case "pads": if (value.pads !== undefined) view.setUint8(at + 4, check.flag(value.pads, "RouteRules.pads")); break;
        case "longestDrop": if (value.longestDrop !== undefined) view.setFloat32(at + 8, check.real(value.longestDrop, "RouteRules.longestDrop"), true); break;
        case "waterCost": if (value.waterCost !== undefined) view.setFloat32(at + 12, check.real(value.waterCost, "RouteRules.waterCost"), true); break;
        case "shared": if (value.shared !== undefined) view.setUint8(at + 16, check.flag(value.shared, "RouteRules.shared")); break;
        default: throw check.unknown(key, label, ["jumps", "ladders", "swims", "rides", "pads", "longestDrop", "waterCost", "shared"]);
      }
    }
  },
};

export const pathCorner: Codec<types.PathCorner> = {
  name: "PathCorner",
  size: 32,
  reset: null,
  make: () => ({
    position: pos.make(),
    onward: linkKind.first,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 0, out.position);
    out.onward = linkKind.nameOf(view.getInt32(at + 24, true));
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "PathCorner.position"); break;
        case "onward": if (value.onward !== undefined) view.setInt32(at + 24, linkKind.numberOf(value.onward, "PathCorner.onward"), true); break;
        default: throw check.unknown(key, label, ["position", "onward"]);
      }
    }
  },
};

export const routePath: Codec<types.RoutePath> = {
  name: "RoutePath",
  size: 12,
  reset: null,
  make: () => ({
    cornerCount: 0,
    length: 0,
    duration: 0,
  }),
  read(at, out) {
    const view = memory();
    out.cornerCount = view.getUint32(at + 0, true);
    out.length = view.getFloat32(at + 4, true);
    out.duration = view.getFloat32(at + 8, true);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "cornerCount": if (value.cornerCount !== undefined) view.setUint32(at + 0, check.word(value.cornerCount, "RoutePath.cornerCount"), true); break;
        case "length": if (value.length !== undefined) view.setFloat32(at + 4, check.real(value.length, "RoutePath.length"), true); break;
        case "duration": if (value.duration !== undefined) view.setFloat32(at + 8, check.real(value.duration, "RoutePath.duration"), true); break;
        default: throw check.unknown(key, label, ["cornerCount", "length", "duration"]);
      }
    }
  },
};

export const follower: Codec<types.Follower> = {
  name: "Follower",
  size: 640,
  reset: null,
  make: () => withJson({
    opaque: Array.from({ length: 80 }, () => 0n),
  }),
  read(at, out) {
    for (let i = 0; i < out.opaque.length; i++) out.opaque[i] = readKey(at + 0 + i * 8, out.opaque[i]);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "opaque": if (value.opaque !== undefined) for (let i = check.length(value.opaque, 80, "Follower.opaque"); i-- > 0; ) view.setBigUint64(at + 0 + i * 8, check.key(value.opaque[i], "Follower.opaque"), true); break;
        default: throw check.unknown(key, label, ["opaque"]);
      }
    }
  },
};

export const steering: Codec<types.Steering> = {
  name: "Steering",
  size: 88,
  reset: null,
  make: () => ({
    input: characterInput.make(),
    status: routeStatus.first,
    timeLeft: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    characterInput.read(at + 0, out.input, ids);
    out.status = routeStatus.nameOf(view.getInt32(at + 80, true));
    out.timeLeft = view.getFloat32(at + 84, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "input": if (value.input !== undefined) characterInput.write(at + 0, value.input, "Steering.input", ids); break;
        case "status": if (value.status !== undefined) view.setInt32(at + 80, routeStatus.numberOf(value.status, "Steering.status"), true); break;
        case "timeLeft": if (value.timeLeft !== undefined) view.setFloat32(at + 84, check.real(value.timeLeft, "Steering.timeLeft"), true); break;
        default: throw check.unknown(key, label, ["input", "status", "timeLeft"]);
      }
    }
  },
};

export const mismatch: Codec<types.Mismatch> = {
  name: "Mismatch",
  size: 24,
  reset: null,
  make: () => withJson({
    kind: mismatchKind.first,
    key: 0n,
    moverKey: 0n,
  }),
  read(at, out) {
    const view = memory();
    out.kind = mismatchKind.nameOf(view.getInt32(at + 0, true));
    out.key = readKey(at + 8, out.key);
    out.moverKey = readKey(at + 16, out.moverKey);
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "kind": if (value.kind !== undefined) view.setInt32(at + 0, mismatchKind.numberOf(value.kind, "Mismatch.kind"), true); break;
        case "key": if (value.key !== undefined) view.setBigUint64(at + 8, check.key(value.key, "Mismatch.key"), true); break;
        case "moverKey": if (value.moverKey !== undefined) view.setBigUint64(at + 16, check.key(value.moverKey, "Mismatch.moverKey"), true); break;
        default: throw check.unknown(key, label, ["kind", "key", "moverKey"]);
      }
    }
  },
};

export const startDef: Codec<types.StartDef> = {
  name: "StartDef",
  size: 80,
  reset: (at) => { c.fh_default_start_def(at); },
  make: () => ({
    settings: moverSettings.make(),
    killHeight: 0,
  }),
  read(at, out, ids) {
    const view = memory();
    moverSettings.read(at + 0, out.settings, ids);
    out.killHeight = view.getFloat64(at + 64, true);
    return out;
  },
  write(at, value, label, ids) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "settings": if (value.settings !== undefined) moverSettings.write(at + 0, value.settings, "StartDef.settings", ids); break;
        case "killHeight": if (value.killHeight !== undefined) view.setFloat64(at + 64, check.real(value.killHeight, "StartDef.killHeight"), true); break;
        case "accept": break;
        default: throw check.unknown(key, label, ["settings", "killHeight"]);
      }
    }
  },
};

export const start: Codec<types.Start> = {
  name: "Start",
  size: 32,
  reset: null,
  make: () => ({
    position: pos.make(),
    yaw: 0,
    onFloor: false,
  }),
  read(at, out) {
    const view = memory();
    pos.read(at + 0, out.position);
    out.yaw = view.getFloat32(at + 24, true);
    out.onFloor = view.getUint8(at + 28) !== 0;
    return out;
  },
  write(at, value, label) {
    const view = memory();
    check.object(value, label);
    for (const key in value) {
      switch (key) {
        case "position": if (value.position !== undefined) pos.write(at + 0, value.position, "Start.position"); break;
        case "yaw": if (value.yaw !== undefined) view.setFloat32(at + 24, check.real(value.yaw, "Start.yaw"), true); break;
        case "onFloor": if (value.onFloor !== undefined) view.setUint8(at + 28, check.flag(value.onFloor, "Start.onFloor")); break;
        default: throw check.unknown(key, label, ["position", "yaw", "onFloor"]);
      }
    }
  },
};

/** Each gives a new object that holds the library's defaults. */
export const defaults = {
  worldDef: (): types.WorldDef => fresh(worldDef, c.fh_default_world_def),
  meshDef: (): types.MeshDef => fresh(meshDef, c.fh_default_mesh_def),
  hullDef: (): types.HullDef => fresh(hullDef, c.fh_default_hull_def),
  boxDef: (): types.BoxDef => fresh(boxDef, c.fh_default_box_def),
  heightFieldDef: (): types.HeightFieldDef => fresh(heightFieldDef, c.fh_default_height_field_def),
  colliderDef: (): types.ColliderDef => fresh(colliderDef, c.fh_default_collider_def),
  camera: (): types.Camera => fresh(camera, c.fh_default_camera),
  firstPersonCamera: (): types.Camera => fresh(camera, c.fh_default_first_person_camera),
  moverDef: (): types.MoverDef => fresh(moverDef, c.fh_default_mover_def),
  move: (): types.Move => fresh(move, c.fh_default_move),
  characterDef: (): types.CharacterDef => fresh(characterDef, c.fh_default_character_def),
  characterInput: (): types.CharacterInput => fresh(characterInput, c.fh_default_character_input),
  clock: (): types.Clock => fresh(clock, c.fh_default_clock),
  filter: (): types.Filter => fresh(filter, c.fh_default_filter),
  ray: (): types.Ray => fresh(ray, c.fh_default_ray),
  capsule: (): types.Capsule => fresh(capsule, c.fh_default_capsule),
  box: (): types.Box => fresh(box, c.fh_default_box),
  probe: (): types.Probe => fresh(probe, c.fh_default_probe),
  hull: (): types.Hull => fresh(hull, c.fh_default_hull),
  debugDraw: (): types.DebugDraw => fresh(debugDraw, c.fh_default_debug_draw),
  levelPlacement: (): types.LevelPlacement => fresh(levelPlacement, c.fh_default_level_placement),
  modeDef: (): types.ModeDef => fresh(modeDef, c.fh_default_mode_def),
  platformMotion: (): types.PlatformMotion => fresh(platformMotion, c.fh_default_platform_motion),
  serverDef: (): types.ServerDef => fresh(serverDef, c.fh_default_server_def),
  clientDef: (): types.ClientDef => fresh(clientDef, c.fh_default_client_def),
  surveyDef: (): types.SurveyDef => fresh(surveyDef, c.fh_default_survey_def),
  routeRules: (): types.RouteRules => fresh(routeRules, c.fh_default_route_rules),
  startDef: (): types.StartDef => fresh(startDef, c.fh_default_start_def),
};

/** Each gives a new object of zeros, for a call to fill in. */
export const blank = {
  worldDef: (): types.WorldDef => worldDef.make(),
  meshDef: (): types.MeshDef => meshDef.make(),
  hullDef: (): types.HullDef => hullDef.make(),
  boxDef: (): types.BoxDef => boxDef.make(),
  heightFieldDef: (): types.HeightFieldDef => heightFieldDef.make(),
  shapeInfo: (): types.ShapeInfo => shapeInfo.make(),
  triangle: (): types.Triangle => triangle.make(),
  surface: (): types.Surface => surface.make(),
  colliderSettings: (): types.ColliderSettings => colliderSettings.make(),
  colliderDef: (): types.ColliderDef => colliderDef.make(),
  colliderState: (): types.ColliderState => colliderState.make(),
  cameraSettings: (): types.CameraSettings => cameraSettings.make(),
  cameraView: (): types.CameraView => cameraView.make(),
  camera: (): types.Camera => camera.make(),
  stick: (): types.Stick => stick.make(),
  moverSettings: (): types.MoverSettings => moverSettings.make(),
  moverDef: (): types.MoverDef => moverDef.make(),
  ground: (): types.Ground => ground.make(),
  contact: (): types.Contact => contact.make(),
  moverState: (): types.MoverState => moverState.make(),
  move: (): types.Move => move.make(),
  moveResult: (): types.MoveResult => moveResult.make(),
  walkSettings: (): types.WalkSettings => walkSettings.make(),
  airSettings: (): types.AirSettings => airSettings.make(),
  jumpSettings: (): types.JumpSettings => jumpSettings.make(),
  jumpArc: (): types.JumpArc => jumpArc.make(),
  climbSettings: (): types.ClimbSettings => climbSettings.make(),
  swimSettings: (): types.SwimSettings => swimSettings.make(),
  flySettings: (): types.FlySettings => flySettings.make(),
  respawnSettings: (): types.RespawnSettings => respawnSettings.make(),
  momentumSettings: (): types.MomentumSettings => momentumSettings.make(),
  parkourSettings: (): types.ParkourSettings => parkourSettings.make(),
  animationSettings: (): types.AnimationSettings => animationSettings.make(),
  characterSettings: (): types.CharacterSettings => characterSettings.make(),
  characterDef: (): types.CharacterDef => characterDef.make(),
  characterInput: (): types.CharacterInput => characterInput.make(),
  wall: (): types.Wall => wall.make(),
  characterState: (): types.CharacterState => characterState.make(),
  characterEvents: (): types.CharacterEvents => characterEvents.make(),
  clock: (): types.Clock => clock.make(),
  filter: (): types.Filter => filter.make(),
  ray: (): types.Ray => ray.make(),
  sphere: (): types.Sphere => sphere.make(),
  capsule: (): types.Capsule => capsule.make(),
  hit: (): types.Hit => hit.make(),
  box: (): types.Box => box.make(),
  probe: (): types.Probe => probe.make(),
  probeSurface: (): types.ProbeSurface => probeSurface.make(),
  probeResult: (): types.ProbeResult => probeResult.make(),
  hull: (): types.Hull => hull.make(),
  overlap: (): types.Overlap => overlap.make(),
  worldTriangle: (): types.WorldTriangle => worldTriangle.make(),
  debugItem: (): types.DebugItem => debugItem.make(),
  debugDraw: (): types.DebugDraw => debugDraw.make(),
  field: (): types.Field => field.make(),
  levelCollider: (): types.LevelCollider => levelCollider.make(),
  levelInfo: (): types.LevelInfo => levelInfo.make(),
  levelPlacement: (): types.LevelPlacement => levelPlacement.make(),
  modeStep: (): types.ModeStep => modeStep.make(),
  motion: (): types.Motion => motion.make(),
  modeDef: (): types.ModeDef => modeDef.make(),
  namedNode: (): types.NamedNode => namedNode.make(),
  nodeRole: (): types.NodeRole => nodeRole.make(),
  pose: (): types.Pose => pose.make(),
  platformMotion: (): types.PlatformMotion => platformMotion.make(),
  triggerEvent: (): types.TriggerEvent => triggerEvent.make(),
  netStats: (): types.NetStats => netStats.make(),
  serverDef: (): types.ServerDef => serverDef.make(),
  serverEvent: (): types.ServerEvent => serverEvent.make(),
  playerState: (): types.PlayerState => playerState.make(),
  serverState: (): types.ServerState => serverState.make(),
  clientDef: (): types.ClientDef => clientDef.make(),
  clientState: (): types.ClientState => clientState.make(),
  drawnPose: (): types.DrawnPose => drawnPose.make(),
  clientEvent: (): types.ClientEvent => clientEvent.make(),
  desync: (): types.Desync => desync.make(),
  surveyPlatform: (): types.SurveyPlatform => surveyPlatform.make(),
  surveyDef: (): types.SurveyDef => surveyDef.make(),
  surveyInfo: (): types.SurveyInfo => surveyInfo.make(),
  place: (): types.Place => place.make(),
  link: (): types.Link => link.make(),
  offMeshLink: (): types.OffMeshLink => offMeshLink.make(),
  finding: (): types.Finding => finding.make(),
  goal: (): types.Goal => goal.make(),
  routeRules: (): types.RouteRules => routeRules.make(),
  pathCorner: (): types.PathCorner => pathCorner.make(),
  routePath: (): types.RoutePath => routePath.make(),
  follower: (): types.Follower => follower.make(),
  steering: (): types.Steering => steering.make(),
  mismatch: (): types.Mismatch => mismatch.make(),
  startDef: (): types.StartDef => startDef.make(),
  start: (): types.Start => start.make(),
};
