import assert from "node:assert/strict";
import { test } from "node:test";
import { findField } from "foothold";
import { READERS, dropInScene, heroOf } from "./consumers.js";
import { BY_TIMER, click, freeze, until, untilText } from "./page.js";
import { playOnFloor, url } from "./visit.js";

const FORMATS = ["C", "TypeScript", "C#", "Scene keys"];
const boxOf = (path) => `[id="${path}"]`;

/** Runs in the page. The limits of a box are those that its refusal names. */
function setEveryField(end) {
  const rows = [...document.querySelectorAll(".field")].map((row) => [row, ...row.querySelectorAll("input")]);
  const enter = (input, value, event) => {
    input.value = value;
    input.dispatchEvent(new Event(event));
  };
  // Twice, since the radius and the height limit each other.
  for (const [row, first, box] of [...rows, ...rows]) {
    if (box === undefined) {
      if (first.checked !== (end !== "min")) first.click();
    } else if (end === "limit") {
      enter(box, "-1", "change");
      enter(box, row.querySelector(".refusal").textContent.match(/ to ([\d.]*\d)/)[1], "change");
    } else {
      enter(first, first[end], "input");
    }
  }
  return Object.fromEntries(rows.map(([, first, box]) => [(box ?? first).id, Number(box?.value ?? first.checked)]));
}

test("a visitor who tunes", (t) =>
  playOnFloor(
    { viewport: { width: 400, height: 400 }, permissions: ["clipboard-read", "clipboard-write"] },
    async (page) => {
      const { keyboard } = page;
      const speed = boxOf("walk.speed");
      const refusals = () => page.locator(".refusal:visible").allTextContents();
      const type = async (path, text, tab = page) => {
        await tab.fill(boxOf(path), text);
        await tab.keyboard.press("Enter");
        return tab.inputValue(boxOf(path));
      };
      const openPanel = (tab) =>
        tab.evaluate(() => {
          document.getElementById("tune").click();
          for (const group of document.querySelectorAll("#fields details")) group.open = true;
        });
      await openPanel(page);

      await t.test("types a speed with a comma, and goes straight on to play at it", async () => {
        await page.fill(speed, "");
        await keyboard.type("1,5");
        await keyboard.down("KeyW");
        await until(page, (player) => player.speed === "1.5");
        await keyboard.up("KeyW");
        await page.evaluate(freeze);
        await page.focus(speed);
        await keyboard.press("KeyE");
        assert.equal(await page.inputValue(speed), "1.5");
        assert.notEqual(await page.evaluate(() => document.activeElement.id), "walk.speed");
      });

      await t.test("is told what a field takes, in its own units, until a value is good", async () => {
        for (const [path, text, refusal] of [
          ["walk.speed", "-3", "Speed must be from 0 to 10000 m/s."],
          ["walk.speed", "", "Speed must be a number."],
          ["walk.turnSpeed", "1,000", '"1,000" could be 1.000 or 1000. Type one of those.'],
          ["jump.airJumps", "-1", "Air jumps must be a whole number from 0 to 1000000."],
          ["jump.airJumps", "1.5", "Air jumps must be a whole number from 0 to 1000000."],
          ["mover.maxSlope", "90", "Max slope must be from 0 to 89°."],
          ["mover.radius", "1", "Radius can be at most 0.9 m, which is half the height."],
          ["mover.height", "0.5", "Height must be at least 0.6 m, which is twice the radius."],
        ]) {
          const before = await page.inputValue(boxOf(path));
          assert.deepEqual([await type(path, text), await refusals()], [before, [refusal]]);
          await type(path, `${before} `);
          assert.deepEqual(await refusals(), []);
        }
      });

      await t.test("reads a sentence in each tooltip", async () => {
        const tooltips = await page.locator(".field").evaluateAll((rows) => rows.map((row) => row.title));
        assert.ok(tooltips.length > 50);
        assert.deepEqual(
          tooltips.filter((text) => !/^[A-Z]\w*,?( \S+){3,}\.$/.test(text) || /radian/i.test(text)),
          [],
        );
      });

      await t.test("copies to the clipboard", async () => {
        await click(page, '#formats button:text-is("C")');
        await untilText(page, "message", /Copied as C\./);
        assert.match(
          await page.evaluate(() => navigator.clipboard.readText()),
          /^def\.settings\.walk\.speed = 1\.5F;$/m,
        );
      });

      await t.test("shares the tuning with a second tab, which mends a value that cannot be used", async () => {
        await page.evaluate(() => {
          const kept = JSON.parse(localStorage["foothold.tuning"]);
          localStorage["foothold.tuning"] = JSON.stringify({ ...kept, "jump.airJumps": -1 });
        });
        await page.context().addInitScript(freeze);
        const [tab] = await Promise.all([page.waitForEvent("popup"), page.evaluate((url) => void open(url), url)]);
        await tab.waitForSelector("#loading", { state: "hidden" });
        await openPanel(tab);
        assert.deepEqual([await tab.inputValue(speed), await tab.inputValue(boxOf("jump.airJumps"))], ["1.5", "1"]);
        await type("walk.speed", "2");
        await tab.waitForFunction(() => document.getElementById("walk.speed").value === "2", null, BY_TIMER);
        await type("jump.speed", "9", tab);
        await page.waitForFunction(() => document.getElementById("jump.speed").value === "9", null, BY_TIMER);
        assert.deepEqual(await page.evaluate(() => JSON.parse(localStorage["foothold.tuning"])), {
          "walk.speed": 2,
          "jump.speed": 9,
        });
        await tab.close();
      });

      const tunings = [];
      const keep = async (values) => {
        const copyAll = (buttons) => buttons.map((button) => (button.click(), document.getElementById("code").value));
        const copies = await page.locator("#formats button").evaluateAll(copyAll);
        tunings.push({ values, copies: Object.fromEntries(FORMATS.map((format, i) => [format, copies[i]])) });
      };

      await t.test("tries each preset", async () => {
        for (const [preset, value] of Object.entries({
          Playground: 5,
          Tutorial: 3.756,
          Platformer: 7.5,
          Shooter: 6.5,
        })) {
          await click(page, `#presets button:text-is("${preset}")`);
          assert.equal(await page.inputValue(speed), String(value));
          assert.equal(await page.isChecked(boxOf("momentum.wallsTakeSpeed")), preset !== "Tutorial");
        }
      });

      await t.test("plays at both ends of every slider, and at the most that every box takes", async () => {
        await page.evaluate(() => globalThis.thaw());
        for (const end of ["min", "max", "limit"]) {
          await keep(await page.evaluate(setEveryField, end));
          await page.evaluate(() => new Promise(requestAnimationFrame));
        }
        assert.deepEqual(
          tunings.map(({ values }) => values["mover.maxSlope"]),
          [0, 89, 89],
        );
        assert.deepEqual(
          tunings.map(({ values }) => values["walk.speed"]),
          [0, 20, 10000],
        );
      });
      await page.close();

      for (const [format, read] of Object.entries(READERS)) {
        await t.test(`gets those values from the copies for ${format}`, () => {
          const paths = Object.keys(tunings[0].values);
          const rows = read(
            tunings.map(({ copies }) => copies[format]),
            paths,
          );
          tunings.forEach(({ values }, row) =>
            paths.forEach((path, i) => {
              const wanted =
                values[path] * (findField("character", path).unit.startsWith("radians") ? Math.PI / 180 : 1);
              assert.equal(rows[row][i], Math.fround(wanted), path);
            }),
          );
        });
      }

      await t.test("gets one character from the scene keys, which falls as the page's does", () => {
        for (const { copies } of tunings) {
          const hero = heroOf(copies.TypeScript);
          for (let tick = 0; tick < 6; tick++) hero.world.step(1 / 60);
          const heights = dropInScene(copies["Scene keys"], 0.1);
          assert.deepEqual(Object.keys(heights), ["hero"]);
          assert.ok(Math.abs(heights.hero - hero.state.position.y) < 1e-4, `${heights.hero}, ${hero.state.position.y}`);
        }
      });
    },
  ));
