// The packed package, installed in a folder outside the checkout. scripts/check-js runs this.
/* global game, hashes */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { build, createServer, preview } from "vite";
import { launch, withPage } from "./browser.js";

const { FOOTHOLD_TARBALL: tarball, FOOTHOLD_C_REPLAY: cReplay } = process.env;
const here = import.meta.dirname;
const folder = realpathSync(mkdtempSync(join(tmpdir(), "foothold-")));
const LOCAL = { host: "127.0.0.1", port: 0 };
const QUIET = { root: folder, configFile: false, logLevel: "error" };

const run = (command, ...words) => execFileSync(command, words, { cwd: folder, encoding: "utf8" }).trim();
const node = (...words) => run(process.execPath, ...words);
const write = (name, text) => writeFileSync(join(folder, name), text);
const install = (...names) => run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...names);
const pageOf = (script, head = "") => `<!doctype html>${head}<script type="module" src="${script}"></script>`;

let examples;
let hash;
let levelHash;

before(() => {
  write("package.json", '{ "private": true, "type": "module" }');
  install(tarball);
  cpSync(here, folder, { recursive: true });
  const readme = readFileSync(join(folder, "node_modules/foothold/README.md"), "utf8");
  examples = [...readme.matchAll(/^```js\n(.*?)^```$/gms)].map((match) => match[1]);
  hash = run(cReplay, "save", "c.snapshot");
  cpSync(join(here, "../../../../tests/data/level-1/quarry.fhl"), join(folder, "level.fhl"));
  levelHash = run(cReplay, "level", "level.fhl");
  assert.match(`${hash} ${levelHash}`, /^[0-9a-f]{16} [0-9a-f]{16}$/);
});

after(() => rmSync(folder, { recursive: true }));

describe("in Node", () => {
  test("it brings no other package", () => {
    assert.equal(run("ls", "node_modules"), "foothold");
  });

  test("the README's examples print what it says", () => {
    const plain = examples.filter((example) => !example.includes('"foothold/three"'));
    assert.ok(plain.length >= 2);
    for (const example of plain) {
      write("example.js", example);
      assert.equal(node("example.js"), example.match(/\/\/ Prints: (.*)/)[1]);
    }
  });

  test("the replay has C's hash, and each restores the other's snapshot", () => {
    assert.equal(node("replay-command.js", "save", "js.snapshot"), hash);
    assert.equal(node("replay-command.js", "restore", "c.snapshot"), hash);
    assert.equal(run(cReplay, "restore", "js.snapshot"), hash);
  });

  test("a baked level has C's hash", () => assert.equal(node("replay-command.js", "level", "level.fhl"), levelHash));

  test("it runs in a worker", () => {
    write("thread.js", 'import { replay } from "./replay.js"; console.log((await replay()).hash);');
    assert.equal(node("-e", 'new worker_threads.Worker("./thread.js")'), hash);
  });
});

describe("with three.js and a browser", () => {
  let browser;
  let plain;
  const urlOf = (server, page) => server.resolvedUrls.local[0] + page;
  const serve = (outDir) => preview({ ...QUIET, appType: "mpa", build: { outDir }, preview: LOCAL });

  before(async () => {
    const { devDependencies } = JSON.parse(readFileSync(join(here, "../../package.json")));
    install(...["three", "@types/three"].map((name) => `${name}@${devDependencies[name]}`));
    const imports = {
      foothold: "/node_modules/foothold/dist/index.js",
      "foothold/three": "/node_modules/foothold/dist/three/index.js",
      three: "/node_modules/three/build/three.module.js",
      "three/addons/": "/node_modules/three/examples/jsm/",
    };
    const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
    const example = examples.find((text) => text.includes('"three"'));
    write("game.js", `${example}\nglobalThis.game = { hero, avatar, renderer };`);
    write("game.html", pageOf("game.js", map));
    write("controls.html", pageOf("controls.js", map));
    write("index.html", pageOf("/page.js"));
    cpSync(join(here, "../../../../assets/playground/ground.glb"), join(folder, "level.glb"));
    cpSync(join(here, "../../../../assets/mascot.glb"), join(folder, "hero.glb"));
    [browser, plain] = await Promise.all([launch(), serve(folder)]);
  });

  after(() => Promise.all([browser?.close(), plain?.close()]));

  const play = (name, options, use) =>
    withPage(browser, urlOf(plain, name), options, async (page) => {
      await page.waitForFunction(() => globalThis.game);
      await use(page, (ticks) => page.evaluate((count) => game.run(count), ticks));
    });

  test("the README's examples have the right types, and a wrong option does not", () => {
    const names = examples.map((example, i) => (write(`example${i}.ts`, example), `example${i}.ts`));
    write("wrong.ts", `${examples[0]}\n// @ts-expect-error\nhero.setSettings({ walk: { sped: 1 } });`);
    const tsc = join(here, "../../node_modules/typescript/bin/tsc");
    const types = ["--typeRoots", join(here, "../../node_modules/@types"), "--types", "node"];
    node(tsc, ...types, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", ...names, "wrong.ts");
  });

  test("under Vite, served and built, a page and its worker have C's hash", async () => {
    const server = await (
      await createServer({ ...QUIET, server: LOCAL, optimizeDeps: { entries: "index.html" } })
    ).listen();
    await build(QUIET);
    for (const host of [server, await serve("dist")]) {
      await withPage(browser, urlOf(host, ""), {}, async (page) => {
        await page.waitForFunction(() => globalThis.hashes);
        assert.deepEqual(await page.evaluate(() => hashes), [hash, hash]);
      }).finally(() => host.close());
    }
  });

  test("in Chromium, a baked level has C's hash", () =>
    play("controls.html", {}, async (page) => {
      const walk = async () => (await import("/replay.js")).walkLevel(await (await fetch("level.fhl")).arrayBuffer());
      assert.equal(await page.evaluate(walk), levelHash);
    }));

  test("the README's server reads a glTF level in Node", () => {
    const example = examples.find((text) => text.includes('"foothold/model"'));
    write("server.js", example);
    assert.equal(node("server.js"), example.match(/\/\/ Prints: (.*)/)[1]);
  });

  test("from a script tag, the README's character lands, runs and is drawn", () =>
    play("game.html", {}, async (page) => {
      await page.waitForFunction(() => game.hero.state.onGround);
      await page.keyboard.down("w");
      await page.waitForFunction(() => game.avatar.feet.z > 1 && game.hero.state.animation === "run");
      assert.ok((await page.evaluate(() => game.renderer.info.render.triangles)) > 1000);
    }));

  const STILL = { move: [0, 0], crouch: false, jumps: 0, dashes: 0 };

  test("keys steer, no tap is lost, and typing is left alone", () =>
    play("controls.html", {}, async (page, ticks) => {
      await page.keyboard.down("w");
      await page.keyboard.down("c");
      assert.deepEqual(await ticks(2), { ...STILL, move: [0, -1], crouch: true });
      await page.evaluate(() => dispatchEvent(new Event("blur")));
      assert.deepEqual(await ticks(30), STILL);
      for (const key of ["Space", "e", "d"]) await page.keyboard.press(key);
      assert.deepEqual(await ticks(1), { ...STILL, move: [1, 0], jumps: 1, dashes: 1 });
      await page.keyboard.press("Space");
      assert.deepEqual(await ticks(5), { ...STILL, jumps: 1 });
      for (const shift of ["ShiftLeft", "ShiftRight"]) {
        await page.keyboard.press(shift);
        assert.deepEqual(await page.evaluate(() => [1, 2].map(() => (game.run(1), game.controls.held.sprint))), [
          true,
          false,
        ]);
      }
      await page.locator("input").pressSequentially("we d");
      assert.deepEqual(await ticks(1), STILL);
      assert.equal(await page.locator("input").inputValue(), "we d");
    }));

  test("the mouse and a standard gamepad steer and look, and another gamepad does nothing", () =>
    play("controls.html", {}, async (page, ticks) => {
      await page.mouse.move(100, 100);
      await page.mouse.down({ button: "middle" });
      await page.mouse.move(200, 100);
      const look = () => page.evaluate(() => game.controls.takeLook(0.5));
      assert.ok(Math.abs((await look()).yaw + 0.3) < 0.01);
      await page.evaluate(() => {
        navigator.getGamepads = () => [
          null,
          { mapping: "standard", axes: [-0.6, 0, 0, -1], buttons: [{ pressed: true }] },
          { mapping: "", axes: [1, -1, -1, -1], buttons: [{ pressed: false }, { pressed: true }] },
        ];
        dispatchEvent(new Event("gamepadconnected"));
      });
      assert.deepEqual(await ticks(5), { ...STILL, move: [-0.5, 0], jumps: 1 });
      assert.deepEqual(await look(), { yaw: -0, pitch: 0.85, zoom: 1 });
    }));

  test("two thumbs steer, look and jump", () =>
    play("controls.html", { hasTouch: true }, async (page, ticks) => {
      const session = await page.context().newCDPSession(page);
      const touch = async (type, ...points) => {
        await session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: points.map(([x, y], id) => ({ x, y, id })),
        });
        await page.evaluate(() => new Promise(requestAnimationFrame));
      };
      await touch("touchStart", [60, 200], [260, 60]);
      await touch("touchMove", [60, 100], [310, 60]);
      assert.deepEqual(await ticks(1), { ...STILL, move: [0, -1] });
      assert.ok((await page.evaluate(() => game.controls.takeLook(0))).yaw < -0.2);
      await touch("touchEnd");
      await page.getByText("Jump").tap();
      await page.getByText("<b>").tap();
      assert.deepEqual(await ticks(2), { ...STILL, jumps: 1, dashes: 1 });
      await page.evaluate(() => game.controls.dispose());
      assert.equal(await page.locator(".foothold-touch").count(), 0);
    }));
});
