import assert from "node:assert/strict";
import { test } from "node:test";
import { EventFlags, NetClient, NetServer, World } from "foothold";
import { Avatar } from "foothold/three";
import { Object3D } from "three";
import { DT, addBox, near, refuses } from "./stage.js";

const DELAY = 3; // ticks each way

function end(Kind, options) {
  const world = new World();
  addBox(world, [0, -0.5, 0], [40, 1, 40], {}, 1);
  const lift = addBox(world, [0, 0, 0], [2, 1, 2], {}, 2);
  addBox(world, [12, 0, 0], [1, 4, 1], { trigger: true }, 3);
  world.addMode({
    key: 1,
    begins: (step) => step.input.buttons === 1 && step.character.state.key > 0n,
    move: (_, motion) => void (motion.velocity = { x: 0, y: 0, z: 5 }),
  });
  const beforeStep = (tick) => lift.move([0, Math.min(tick, 400) / 100, 0]);
  return new Kind(world, { level: "yard", beforeStep, ...options });
}

/** Every fifth packet is lost. The first player starts on the lift, and the others beside it. */
function match(players) {
  const server = end(NetServer);
  const clients = Array.from({ length: players }, () => end(NetClient));
  const inFlight = [];
  let [now, sent] = [0, 0];
  const send = (deliver) => ++sent % 5 === 0 || inFlight.push({ due: now + DELAY, deliver });
  function play(ticks, inputOf = () => [{}], afterTick = () => {}) {
    for (let tick = 0; tick < ticks; tick++, now++) {
      while (inFlight[0]?.due <= now) inFlight.shift().deliver();
      clients.forEach((client, i) => {
        if (client.disposed) return;
        for (let due = client.advance(DT); due > 0; due--) client.step(...inputOf(i, tick));
        for (const bytes of client.packets()) send(() => server.receive(i, bytes.buffer));
      });
      for (const { kind, connection, character } of server.events()) {
        if (kind === "left") character.dispose();
        else
          server.setCharacter(
            connection,
            server.world.createCharacter({ key: connection + 1, position: [9 * connection, 2, 0] }),
          );
      }
      server.step();
      for (const { connection, bytes } of server.packets())
        send(() => clients[connection].disposed || clients[connection].receive(bytes));
      afterTick();
    }
  }
  play(90);
  return { server, clients, play };
}

test("clients with a lift and a mode end with their server's hash, and hear of each jump once", () => {
  const { server, clients, play } = match(2);
  const jumps = [];
  play(
    200,
    (i, tick) => [{ jump: tick < 5, buttons: i === 1 && tick > 80 && tick < 100 ? 1 : 0 }],
    () => jumps.push(...[...clients[0].events()].filter(({ flags }) => flags & EventFlags.jumped)),
  );
  assert.deepEqual(
    jumps.map(({ key, own }) => [key, own]),
    [
      [1n, true],
      [2n, false],
    ],
  );
  assert.ok(clients[0].world.findCharacter(2).state.position.z > 1);
  for (const client of clients) {
    const [hash, { tick }] = [client.world.hash(), client.state];
    play(tick - server.state.tick);
    assert.equal(server.world.hash(), hash);
    assert.equal(client.desync, null);
  }
  const [, watcher] = clients;
  const deck = watcher.colliderPose(watcher.world.findCollider(2)).position.y + 0.5;
  near(watcher.poseOf(watcher.world.findCharacter(1)).position.y, deck, 0.01);
});

test("a client hears once of each trigger that is entered or left, though it replays", () => {
  const { server, clients, play } = match(2);
  const [client] = clients;
  const heard = [];
  play(
    150,
    (i, tick) => [{ move: [i, 0, 0], buttons: 2 * tick }],
    () => heard.push(...client.triggerEvents()),
  );
  assert.deepEqual(
    heard.map(({ kind, moverKey }) => [kind, moverKey]),
    [
      ["entered", 2n],
      ["left", 2n],
    ],
  );
  assert.equal(heard[0].trigger, client.world.findCollider(3));
  assert.equal(heard[0].mover, client.world.findCharacter(2).mover);
  assert.ok(client.state.replayedTicks > 150 && server.state.stats.desyncs === 0);
});

test("a client's objects come and go with the server's characters", () => {
  const { server, clients, play } = match(2);
  const [client] = clients;
  const other = client.poses.find(({ own }) => !own).character;
  assert.equal(other, client.world.findCharacter(2));
  server.setRelevant(0, []);
  play(30);
  assert.ok(other.disposed && other.mover.disposed);
  server.setRelevant(0, null);
  play(30);
  assert.equal(client.poses.length, 2);
  clients[1].dispose();
  assert.equal(server.disconnect(1), true);
  play(30);
  const { character } = client.state;
  assert.deepEqual(
    client.poses.map((pose) => pose.character),
    [character],
  );
  client.dispose();
  assert.ok(character.disposed);
});

test("a game's bytes reach the server, whose casts meet a runner where it was drawn", () => {
  const { server, clients, play } = match(2);
  const runner = clients[0].world.findCharacter(2);
  let aim;
  let hits = 0;
  play(
    90,
    (i) => (i === 0 ? [{}, aim] : [{ move: [0, 0, 1] }]),
    () => {
      aim = Float32Array.of(clients[0].poseOf(runner).position.z);
      const { data } = server.player(0);
      if (data.length === 0) return;
      const origin = [9, 5, new Float32Array(data.buffer)[0]];
      near(server.castRay(0, { origin, path: [0, -9, 0] }).normal, [0, 1, 0], 0.01);
      near(server.castSphere(0, { center: origin, radius: 0.1 }, [0, -9, 0]).point.y, 1.8, 0.02);
      near(server.castCapsule(0, { feet: origin }, [0, -9, 0], { accept: ({ kind }) => kind !== "mover" }).point.y, 0);
      hits++;
    },
  );
  assert.ok(hits > 70);
});

test("an Avatar draws a pose: it hides a correction, and cuts at a teleport", () => {
  const { server, clients, play } = match(2);
  const client = clients[1];
  const avatar = new Avatar(client.state.character, new Object3D());
  const { position } = avatar.object;
  const hero = server.world.findCharacter(2);
  const { cuts } = avatar;
  let longest = 0;
  const draw = () => {
    const before = position.clone();
    avatar.drawPose(client.poseOf(avatar.character), DT);
    longest = Math.max(longest, position.distanceTo(before));
  };
  hero.addImpulse([3, 0, 0]);
  play(90, undefined, draw);
  near(position, [hero.state.position.x, hero.state.position.y, 0], 1e-3);
  assert.ok(position.x > 9.5 && longest < 0.05 && avatar.cuts === cuts, `${longest} m in a frame`);
  hero.teleport([9, 0, 1]);
  play(30, undefined, draw);
  near(position, [9, 0, 1], 0.01);
  assert.equal(avatar.cuts, cuts + 1);
});

test("refusals and mistakes are named", () => {
  const server = end(NetServer);
  const client = end(NetClient, { level: "döcks" });
  for (const bytes of client.packets()) server.receive(0, bytes);
  for (const { bytes } of server.packets()) client.receive(bytes);
  assert.match(client.refusal, /"yard".*"döcks"/);
  server.receive(0, new Uint8Array(1 << 20));
  assert.equal(server.state.stats.foreign, 1);
  assert.equal(server.player(0), null);
  refuses(() => server.receive(0, "text"), "invalid", /a packet must be/);
  refuses(() => client.step({}), "invalid", /no tick is due/);
  refuses(() => end(NetServer, { tickRate: 1 }), "invalid", /tick_rate/);
});

test("beforeStep cannot dispose of what called it, and a world takes its server along", () => {
  let disposes = true;
  const server = end(NetServer, { beforeStep: () => disposes && server.world.dispose() });
  refuses(() => server.step(), "invalid", /its own step/);
  disposes = false;
  server.step();
  server.world.dispose();
  refuses(() => server.step(), "staleId", /disposed/);
});
