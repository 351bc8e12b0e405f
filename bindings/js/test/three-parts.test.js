import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Animator, Avatar, Follower, GameLoop, Player, addColliders } from "foothold/three";
import * as THREE from "three";
import { DT, near, run, stage } from "./stage.js";

const holding = (name, heights) =>
  new THREE.AnimationClip(
    name,
    1,
    Object.entries(heights).map(([bone, y]) => new THREE.VectorKeyframeTrack(`${bone}.position`, [0], [0, y, 0])),
  );
const [idle, jump, wave] = [
  holding("Idle", { arm: 1, leg: 1 }),
  holding("Jump", { arm: 3, leg: 3 }),
  holding("Wave", { arm: 5 }),
];
const figure = () => new THREE.Group().add(...["arm", "leg"].map((name) => Object.assign(new THREE.Bone(), { name })));

test("a clip of the user's takes over the bones that it moves, by its weight", () => {
  const { world, hero } = stage();
  const model = figure();
  const animator = new Animator(hero, model, [idle, jump, wave]);
  const loop = new GameLoop(world).add(animator);
  const shows = (heights, seconds = DT) => {
    loop.advance(seconds);
    near(
      model.children.map((bone) => bone.position.y),
      heights,
    );
  };
  const action = animator.mixer.clipAction(wave).play();
  shows([5, 1]);
  action.weight = 0.25;
  shows([2, 1]);
  action.setEffectiveWeight(1).fadeOut(0.1);
  shows([3, 1], 0.05);
  shows([1, 1], 0.06);
  action.reset().setLoop(THREE.LoopOnce).setDuration(0.1).play();
  shows([5, 1], 0.05);
  shows([1, 1], 0.06);
  animator.mixer.clipAction(jump).play();
  shows([3, 3]);
  animator.mixer.stopAllAction();
  shows([1, 1]);
});

test("an avatar leaves its character's hash as a server without one has it", () => {
  const [client, server] = [stage(), stage()];
  new Avatar(client.hero, figure(), [idle, jump, holding("Run", { leg: 2 })]);
  assert.notEqual(client.hero.getSettings().animation.runTime, server.hero.getSettings().animation.runTime);
  assert.equal(client.world.hash(), server.world.hash());
  for (const { world, hero } of [client, server])
    run(world, 3, (tick) => hero.setInput({ move: [1, 0, 0], jump: tick === 50 }));
  assert.equal(client.world.hash(), server.world.hash());
});

describe("forward is up the screen, and right is to its right", () => {
  const turned = (x, y, object = new THREE.PerspectiveCamera()) => (object.rotation.set(x, y, 0, "YXZ"), object);
  const inGroup = () => turned(0, Math.PI / 2, new THREE.Group().add(turned(-0.4, 0)));
  for (const [name, camera] of Object.entries({
    "from behind": turned(-0.4, Math.PI / 2),
    "from straight above": turned(-Math.PI / 2, Math.PI / 2),
    "from just past straight above": turned(-Math.PI / 2 - 0.01, Math.PI / 2),
    "from straight below": turned(Math.PI / 2, Math.PI / 2),
    "with a roll": turned(-0.4, Math.PI / 2).rotateZ(0.3),
    "for a camera in a group": inGroup().children[0],
    "for the group itself": inGroup(),
  })) {
    test(name, () => {
      const controls = { stick: { right: 0.6, forward: 0.8 }, held: {}, read() {} };
      const player = new Player(stage().hero, controls, camera);
      player.beforeTick(DT);
      near(player.input.move, [-0.8, 0, -0.6]);
    });
  }
});

describe("a follower stays on its collider", () => {
  const mirror = (object, x, y, z) => (object.scale.set(x, y, z), object);
  for (const [name, change] of Object.entries({
    "when it is mirrored in Y": (mesh) => mirror(mesh, 1, -2, 1),
    "when it is mirrored twice": (mesh) => mirror(mesh, -1, 1, -1),
    "when its parent is mirrored": (mesh) => mirror(new THREE.Group().add(mesh).rotateY(1), 2, 2, -2),
    "when it has a pivot": (mesh) => (mirror(mesh, 1, 2, -1).pivot = new THREE.Vector3(3, 1, 0)),
    "when its geometry is off its origin": (mesh) => mesh.geometry.translate(4, 0, 1),
    "when its matrix is set by hand": (mesh) => {
      mesh.matrixAutoUpdate = false;
      mesh.matrix.makeScale(1, -1, 1).setPosition(1, 8, 0);
    },
  })) {
    test(name, () => {
      const { world } = stage();
      const mesh = new THREE.Mesh(new THREE.BoxGeometry(1, 2, 3)).translateY(9).rotateX(0.4);
      change(mesh);
      const [collider] = addColliders(world, mesh).colliders;
      const follower = new Follower(mesh, collider);
      const loop = new GameLoop(world).add(follower);
      for (const angle of [0, 0.7]) {
        const rotation = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0.6, 0, 0.8), angle);
        collider.move([5, 20, angle], rotation);
        loop.tick();
        follower.draw(1);
        mesh.updateWorldMatrix(true, false);
        const wanted = new THREE.Matrix4().compose(collider.state.position, rotation, collider.getSettings().scale);
        wanted.elements.forEach((element, i) => near(mesh.matrixWorld.elements[i], element));
      }
    });
  }
});

test("an avatar with a pivot, in a mirrored group, has its origin at the feet and faces ahead", () => {
  const { hero } = stage({ position: [2, 0, 3], yaw: Math.PI / 2 });
  const model = Object.assign(new THREE.Object3D(), { pivot: new THREE.Vector3(1, 1, 0) });
  new THREE.Group().add(model).rotateY(0.5).scale.set(1, 1, -1);
  new Avatar(hero, model);
  near(model.getWorldPosition(new THREE.Vector3()), [2, 0, 3], 0.01);
  near(model.getWorldDirection(new THREE.Vector3()), [1, 0, 0]);
});
