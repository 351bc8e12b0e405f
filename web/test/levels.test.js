import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { World, init } from "foothold";
import { dracoFloor, ktx2Floor, testFile } from "./models.js";
import { FLOOR, asset, click, countPixels, drop, player, until, untilText } from "./page.js";
import { enter, file, play, refused } from "./visit.js";

const heightOf = async (page) => Math.round((await player(page)).y * 10) / 10;

test("a visitor with levels of their own", (t) =>
  play({ viewport: { width: 400, height: 400 } }, async (page, errors) => {
    const { keyboard } = page;

    await t.test("picks a GLB, and stands on it", async () => {
      const chooser = page.waitForEvent("filechooser");
      await click(page, "#open");
      await (await chooser).setFiles(file("terrace.glb", asset("playground/terrace.glb")));
      await untilText(page, "readout", /^terrace.glb · Idle/);
    });

    await t.test("drops an OBJ, whose name stays text", async () => {
      await enter(page, "<img src=x>.OBJ", FLOOR);
      assert.equal(await heightOf(page), 40);
      assert.equal(await page.locator("img").count(), 0);
    });

    await t.test("is told of bad files, and plays on", async () => {
      for (const [name, content, cause] of [
        ["room.dae", "hello", /^Cannot walk room.dae: foothold does not read Collada; export/],
        ["text.glb", "hello", /text.glb: it is not glTF or GLB/],
        ["cut.glb", dracoFloor().subarray(0, -20), /cut.glb: it is cut short/],
        ["draco.glb", dracoFloor(40), /draco.glb: it is damaged \(.*Decoding failed/],
        ["empty.obj", "", /empty.obj: the model has no triangles/],
        ["wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", /wall.obj: it has no floor/],
        ["text.fhl", "hello", /text.fhl: .*baked level/],
      ]) {
        await refused(page, name, content, cause);
      }
      // Draco's worker logs what it reports.
      assert.match(errors.splice(0).join(), /^(.*Decoding failed[^]*)?$/);
      await untilText(page, "readout", /^<img/);
    });

    await t.test("sees the colliders", async () => {
      const isMagenta = (red, green) => red > 235 && green < 80;
      const before = await countPixels(page, isMagenta);
      await click(page, "#colliders");
      assert.ok((await countPixels(page, isMagenta)) > before + 20);
      await click(page, "#colliders");
    });

    await t.test("walks a GLB with Draco, and one with KTX2 in its plain colour", async () => {
      await enter(page, "whole.glb", dracoFloor());
      assert.equal(await heightOf(page), 5);
      await enter(page, "ktx2.glb", ktx2Floor([1, 0, 0, 1]));
      assert.equal(await heightOf(page), 3);
      await untilText(page, "message", /Plain colours stand in/);
      assert.ok((await countPixels(page, (red, green) => red > 150 && green < 60)) > 10_000);
    });

    await t.test("keeps the faces beside a loose edge, and does not start in a concave face's gap", async () => {
      await enter(page, "edge.obj", `o Floor\n${FLOOR}l 1 3\n`);
      assert.equal(await heightOf(page), 40);
      // A C whose gap a fan from its first corner would cover.
      const corners = ["0 0", "0 3", "-30 3", "-30 9", "0 9", "0 12", "-31.5 12", "-31.5 0"];
      await enter(
        page,
        "gap.obj",
        `${corners.map((at) => `v ${at.replace(" ", " 0 ")}\n`).join("")}f 1 2 3 4 5 6 7 8\n`,
      );
      const { x, z } = await player(page);
      assert.ok(x < -30 || z < 3 || z > 9, `${x}, ${z} is in the gap`);
    });

    await t.test("starts along a narrow bridge, and comes back from a fall off it", async () => {
      await enter(page, "bridge.obj", "v 0 0 0\nv 0 0 2\nv 40 0 2\nv 40 0 0\nf 1 2 3 4\n");
      const start = await player(page);
      await keyboard.down("KeyW");
      await until(page, (player, x) => Math.abs(player.x - x) > 4 && player.y > -0.1, start.x);
      await keyboard.up("KeyW");
      await keyboard.down("KeyD");
      await until(page, (player) => player.y < -2);
      await keyboard.up("KeyD");
      await until(page, (player) => player.y > -0.1 && player.animation === "idle");
    });

    await t.test("drops a glTF with its buffer, and turns its collider names on", async () => {
      const document = JSON.parse(testFile("godot_navmesh.gltf"));
      const buffer = file("level.bin", Buffer.from(document.buffers[0].uri.split(",")[1], "base64"));
      document.buffers[0].uri = "level.bin";
      document.nodes = [
        { name: "Low", mesh: document.nodes[0].mesh },
        { name: "High-col", mesh: document.nodes[0].mesh, translation: [0, 30, 0] },
      ];
      document.scenes = [{ nodes: [0, 1] }];
      await refused(page, "named.gltf", JSON.stringify(document), /needs the file level.bin \(pick or drop both/);
      await enter(page, "named.gltf", JSON.stringify(document), buffer);
      assert.equal(await heightOf(page), 0);
      await click(page, "#names");
      await until(page, (player) => Math.abs(player.y - 30) < 0.1);
    });

    await t.test("opens a baked level, at the start that Node finds in it", async () => {
      const bytes = readFileSync(new URL("../../tests/data/level-1/quarry.fhl", import.meta.url));
      await init();
      const world = new World();
      world.loadLevel(bytes);
      const { position } = world.findStart();
      await enter(page, "quarry.fhl", bytes);
      const { x, y, z } = await player(page);
      assert.ok(Math.hypot(x - position.x, y - position.y, z - position.z) < 0.02);
      assert.ok((await countPixels(page, (red, green, blue) => green > red + 10 && green > blue + 10)) > 1000);
    });

    await t.test("ends in the second of two files, though the first is read last", async () => {
      await page.evaluate(() => {
        const read = File.prototype.arrayBuffer;
        File.prototype.arrayBuffer = async function () {
          const bytes = await read.call(this);
          if (this.name === "slow.obj") await new Promise((resolve) => (globalThis.release = resolve));
          return bytes;
        };
      });
      await drop(page, file("slow.obj", FLOOR));
      await page.waitForFunction(() => globalThis.release);
      await enter(page, "quick.obj", FLOOR);
      // All that follows the read is done before the next frame.
      await page.evaluate(async () => {
        globalThis.release();
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      });
      assert.match(await page.textContent("#readout"), /^quick.obj/);
    });
  }));
