import assert from "node:assert/strict";
import { test } from "node:test";
import { RouteFollower, Survey, World, math } from "foothold";
import { DT, addBox, near, refuses } from "./stage.js";

/** An open yard, with a block that takes a jump and a tower that is out of reach. */
function yard() {
  const world = new World();
  addBox(world, [0, -0.5, 0], [8, 1, 4], {}, 1).userData = "floor";
  addBox(world, [3, 0.5, 0], [2, 1, 4], {}, 2);
  addBox(world, [-3.5, 4, 0], [1, 8, 4], {}, 3);
  const goals = [
    [3, 1, 0],
    [-3.5, 8, 0],
  ];
  return { world, options: { starts: [[0, 0, 0]], goals, spacing: 1 } };
}

test("a survey finds what can be reached, and its proof and its route get there", () => {
  const { world, options } = yard();
  const survey = new Survey(world, options);
  refuses(() => survey.getPlaces(), "invalid", /still running/);
  assert.equal(survey.run().status, "complete");
  const goals = survey.getGoals();
  assert.deepEqual([goals[0].status, goals[1].status], ["reached", "unreachable"]);
  assert.equal(survey.getFindings()[0].kind, "fall");
  assert.ok(survey.getOffMeshLinks(1).some(({ kind, start, end }) => kind === "jump" && end.y - start.y > 0.9));

  const prover = world.createCharacter();
  for (const input of survey.getProof(goals[0].proof).inputs) {
    prover.setInput(input);
    world.step(DT);
  }
  near(prover.state.position, [3, 1, 0], 0.51);
  prover.dispose();

  const loaded = new Survey(world, options, survey.save());
  assert.deepEqual(loaded.getOffMeshLinks(1), survey.getOffMeshLinks(1));
  refuses(() => new Survey(world, { ...options, spacing: 2 }, survey.save()), "badSnapshot", /./);
  const route = loaded.createRoute();
  assert.deepEqual([route.setGoal([50, 0, 0], 0.3), route.setGoal([3, 1, 1], 0.3)], [false, true]);
  const here = survey.findPlace([-2, 0, 0]);
  near(survey.getPlaces()[here].position, [-2, 0, 0], 1);
  const drawn = survey.createRoute();
  drawn.setGoal([3, 1, 1], 0.3);
  assert.equal(survey.getLinks()[drawn.getNextLink(here)].from, here);

  const walker = world.createCharacter({ position: [-2, 0, 0] });
  const follower = new RouteFollower();
  for (let tick = 0; tick < 600 && follower.steering.status !== "arrived"; tick++) {
    walker.setInput(route.steer(walker, follower, tick).input);
    world.step(DT);
  }
  near(walker.state.position, [3, 1, 1], 0.35);
  route.setProof(goals[0].proof);
  loaded.dispose();
  refuses(() => route.steer(walker, follower), "staleId", /route has been disposed/);
  route.dispose();
  world.dispose();
  assert.equal(survey.getPlaces().length, survey.getInfo().placeCount);
});

test("a route answers questions by its rules, and the survey keeps up with a new wall", () => {
  const { world, options } = yard();
  const survey = new Survey(world, options);
  survey.run();
  const route = survey.createRoute();
  const [from, to] = [
    [-2, 0, 0],
    [3, 1, 0],
  ];
  const path = route.findPath(from, to);
  assert.ok(path.length > 5 && path.length < 9 && path.corners.some(({ onward }) => onward === "jump"));
  near(path.corners.at(-1).position, to, 0.01);
  assert.deepEqual([route.isWalkClear(from, [1, 0, 1]), route.isWalkClear(from, to)], [true, false]);
  assert.deepEqual(route.findRandom(from, 2, 7), route.findRandom(from, 2, 7n));
  near(route.findRandom(from, 2, 7), from, 2);
  route.setRules({ jumps: false });
  assert.deepEqual([route.getRules().jumps, route.getRules().ladders, route.findPath(from, to)], [false, true, null]);
  near(route.findNearest(from, to), [1.6, 0, 0], 0.3);
  refuses(() => route.setMaterialCost(1, 0.5), "invalid", /setMaterialCost/);

  const giant = world.createCharacter({ position: from, settings: { mover: { radius: 0.6 } } });
  route.setGoal([1, 0, 0], 0.2);
  refuses(() => route.steer(giant, new RouteFollower()), "invalid", /another radius/);

  addBox(world, [0, 4, 0], [0.2, 8, 6]);
  while (!survey.update());
  assert.equal(route.findPath(from, [1, 0, 0]), null);
});

test("a survey rides a lift, by the game's own step", () => {
  const { world, options } = yard();
  const lift = addBox(world, [-2, -0.1, 0], [2, 0.2, 2]);
  let copy;
  const survey = new Survey(world, {
    ...options,
    platforms: [{ collider: lift, body: 9, period: 8 }],
    pose: (body, tick) => ({ position: [-2, 3.9 - 4 * math.cos((tick * Math.PI) / 240) + body - 9, 0] }),
    step(own, character, tick, dt) {
      if (copy === undefined) {
        assert.ok(own !== world && own.findCollider(1).userData === "floor" && character.world === own);
        refuses(() => own.dispose(), "invalid", /survey's/);
        refuses(() => survey.dispose(), "invalid", /callback/);
      }
      (copy = own).step(dt);
    },
  });
  survey.run();
  assert.equal(survey.getGoals()[1].status, "reached");
  refuses(() => copy.step(DT), "staleId", /disposed/);
});

test("a survey can be stopped, and bad options and failing functions are reported", () => {
  const { world, options } = yard();
  const stopped = new Survey(world, options);
  stopped.stop();
  assert.equal(stopped.getInfo().status, "stopped");
  refuses(() => new Survey(world, {}), "invalid", /starts must be an array/);
  refuses(() => new Survey(world, { starts: [] }), "invalid", /start/);
  const step = () => assert.fail("mine");
  assert.throws(() => new Survey(world, { ...options, step }).run(), /mine/);
});
