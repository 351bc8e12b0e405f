import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { preview } from "vite";
import { launch, withPage } from "../../bindings/js/test/installed/browser.js";
import { FLOOR, asset, centerOf, click, drop, until, untilText } from "./page.js";

const server = await preview({ base: "/any/path/", preview: { host: "127.0.0.1", port: 0 } });
const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "foothold-web-"));
const url = `${server.resolvedUrls.local[0]}?draft`;
after(async () => {
  await browser.close();
  await server.close();
  rmSync(folder, { recursive: true });
});

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** three.js tells of a broken shader only on the console. */
function play(options, use) {
  return withPage(browser, "about:blank", options, async (page) => {
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(url);
    await until(page, (player) => player.animation === "idle");
    await use(page);
    assert.deepEqual(errors, []);
  });
}

test("a visitor with a keyboard", (t) =>
  play({ viewport: { width: 400, height: 400 }, permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    const { keyboard } = page;
    const speed = '[id="walk.speed"]';

    await t.test("jumps, climbs the stairs and restarts", async () => {
      await keyboard.down("Space");
      await until(page, (player) => player.y > 1);
      await keyboard.up("Space");
      await keyboard.down("KeyW");
      await until(page, (player) => player.z < -1 && player.y > 2);
      await keyboard.up("KeyW");
      await keyboard.press("KeyR");
      await until(page, (player) => player.z > 12);
    });

    await t.test("is told of bad files, and plays on", async () => {
      for (const [name, content, cause] of [
        ["notes.txt", "hello", /notes.txt: a level must be a .glb or .obj/],
        ["text.glb", "hello", /text.glb: it is not a GLB/],
        ["cut.glb", asset("playground/lift.glb").subarray(0, 200), /cut.glb: it is damaged/],
        ["empty.obj", "", /empty.obj: it has no triangles/],
        ["wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", /wall.obj: it has no floor/],
      ]) {
        await drop(page, file(name, content));
        await untilText(page, "message", cause);
      }
      await keyboard.down("KeyW");
      await until(page, (player) => player.z < 11);
      await keyboard.up("KeyW");
      await untilText(page, "readout", /^Playground/);
    });

    await t.test("adds a thousand walkers, and sees the cost of a step", async () => {
      await click(page, "#crowd");
      await untilText(page, "cost", /^1,000 walkers · \d+\.\d\d ms a step/);
      await click(page, "#crowd");
      await page.waitForSelector("#cost", { state: "hidden" });
    });

    await t.test("picks a GLB, and stands on it", async () => {
      const chooser = page.waitForEvent("filechooser");
      await click(page, "#open");
      await (await chooser).setFiles(file("terrace.glb", asset("playground/terrace.glb")));
      await untilText(page, "readout", /^terrace.glb · Idle/);
    });

    await t.test("drops an OBJ, whose name stays text", async () => {
      await drop(page, file("<img src=x>.OBJ", FLOOR));
      await untilText(page, "readout", /^<img src=x>.OBJ/);
      await until(page, (player) => Math.abs(player.y - 40) < 0.05 && player.animation === "idle");
      assert.equal(await page.locator("img").count(), 0);
    });

    await t.test("sees the colliders", async () => {
      const countMagenta = () =>
        new Promise((resolve) =>
          requestAnimationFrame(() => {
            const context = new OffscreenCanvas(200, 200).getContext("2d");
            context.drawImage(document.getElementById("view"), 0, 0);
            const { data } = context.getImageData(0, 0, 200, 200);
            resolve(data.filter((red, i) => i % 4 === 0 && red > 235 && data[i + 1] < 80).length);
          }),
        );
      const before = await page.evaluate(countMagenta);
      await click(page, "#colliders");
      assert.ok((await page.evaluate(countMagenta)) > before + 20);
    });

    await t.test("changes a setting, and walks at that speed", async () => {
      await click(page, "#tune");
      await page.fill(speed, "1.5");
      await keyboard.press("Enter");
      await keyboard.down("KeyW");
      await until(page, (player) => player.speed === "1.5" && Math.hypot(player.x, player.z) > 2);
      await keyboard.up("KeyW");
      await page.fill(speed, "-3");
      await keyboard.press("Enter");
      await untilText(page, "message", /Not changed: .*speed/);
      assert.equal(await page.inputValue(speed), "1.5");
    });

    await t.test("copies the settings", async () => {
      for (const [format, text] of [
        ["C", /^def\.settings\.walk\.speed = 1\.5F;$/m],
        ["TypeScript", /walk: {\s+speed: 1\.5,/],
        ["C#", /^def\.Settings\.Jump\.AirJumps = 1;$/m],
        ["Scene keys", /^turn_speed = 900$/m],
      ]) {
        await click(page, `#formats button:text-is("${format}")`);
        await untilText(page, "message", new RegExp(`Copied as ${format}\\.`));
        assert.match(await page.evaluate(() => navigator.clipboard.readText()), text);
      }
    });

    await t.test("keeps them over a reload, and tries each preset", async () => {
      await page.reload();
      await page.waitForSelector("#loading", { state: "hidden" });
      assert.equal(await page.inputValue(speed), "1.5");
      await click(page, "#tune");
      for (const [preset, value] of Object.entries({ Tutorial: "3.756", Platformer: "7.5", Shooter: "6.5" })) {
        await click(page, `#presets button:text-is("${preset}")`);
        assert.equal(await page.inputValue(speed), value);
      }
    });
  }));

test("a visitor with a phone steers and jumps by touch", () =>
  play({ viewport: { width: 320, height: 480 }, hasTouch: true, isMobile: true }, async (page) => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await centerOf(page, '[data-button="jump"]'));
    await until(page, (player) => player.y > 1);
    await touch("touchEnd");
    await touch("touchStart", { x: 80, y: 380 });
    await touch("touchMove", { x: 80, y: 320 });
    await until(page, (player) => player.z < 10);
    await touch("touchEnd");
    await until(page, (player) => player.animation === "idle");
  }));

test("a browser with no WebGL2 is told so", () =>
  withPage(browser, "about:blank", {}, async (page) => {
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.goto(url);
    assert.match(await page.locator("#failure:visible").innerText(), /needs WebGL2/);
  }));

test("a model that does not arrive is named", () =>
  withPage(browser, "about:blank", {}, async (page) => {
    await page.route("**/mascot*.glb", (route) => route.fulfill({ status: 404 }));
    await page.goto(url);
    assert.match(await page.locator("#failure:visible").innerText(), /mascot.glb: the server answered 404/);
  }));
