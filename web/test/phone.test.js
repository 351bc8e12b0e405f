import assert from "node:assert/strict";
import { test } from "node:test";
import { ktx2Floor } from "./models.js";
import { centerOf, until } from "./page.js";
import { enter, play, refused } from "./visit.js";

const LEAST_CONTRAST = 4.5; // for text, in WCAG

/** Runs in the page, and names the touch controls that are off the screen, or that the panel or a message overlaps. */
function coveredControls() {
  const covers = ["#panel", "#message"].map((name) => document.querySelector(name).getBoundingClientRect());
  const isCovered = (control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return true;
    return covers.some((box) => box.left < right && left < box.right && box.top < bottom && top < box.bottom);
  };
  const controls = [...document.querySelectorAll(".foothold-button, .foothold-stick, .foothold-hint")];
  return controls.filter(isCovered).map((control) => control.textContent || control.className);
}

/** Runs in the page. The contrast of an element's white text with its background over a white floor. */
function contrastOnWhite(element) {
  const [grey, , , alpha] = getComputedStyle(element)
    .backgroundColor.match(/[\d.]+/g)
    .map(Number);
  const shown = (grey / 255) * alpha + 1 - alpha;
  return 1.05 / (((shown + 0.055) / 1.055) ** 2.4 + 0.05);
}

test("a visitor with a phone", (t) =>
  play({ viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true }, async (page) => {
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
    await enter(page, "white.glb", ktx2Floor([1, 1, 1, 1]));

    await t.test("can read the labels on a white floor", async () => {
      for (const label of await page.locator(".foothold-button, .foothold-hint").all()) {
        assert.ok((await label.evaluate(contrastOnWhite)) > LEAST_CONTRAST);
      }
    });

    await t.test("reaches every control past the panel and a message, either way up", async () => {
      await page.evaluate(() => document.getElementById("tune").click());
      for (const [width, height] of [
        [568, 320],
        [844, 390],
        [390, 844],
        [320, 568],
      ]) {
        // prettier-ignore
        await page.setViewportSize({ width, height });
        await refused(page, `${width}.dae`, "", new RegExp(`${width}.dae: foothold does not read`));
        if (process.env.FOOTHOLD_SCREENSHOTS)
          await page.screenshot({ path: `${process.env.FOOTHOLD_SCREENSHOTS}/${width}.png` });
        assert.deepEqual(await page.evaluate(coveredControls), [], `${width} by ${height}`);
      }
    });

    await t.test("is told how to look round, until they have", async () => {
      await page.evaluate(() => document.getElementById("tune").click());
      assert.ok(await page.getByText("Drag here to look").isVisible());
      await touch("touchStart", { x: 250, y: 260 });
      await touch("touchMove", { x: 280, y: 260 });
      await touch("touchEnd");
      await page.waitForSelector(".foothold-hint", { state: "hidden" });
    });

    await t.test("cannot zoom the page with a pinch", async () => {
      await page.evaluate(() => document.getElementById("tune").click());
      for (const place of [".foothold-buttons", "nav", "#presets"]) {
        const { x, y } = await centerOf(page, place);
        await touch("touchStart", { x: x - 12, y }, { x: x + 12, y });
        for (const half of [30, 50, 70]) await touch("touchMove", { x: x - half, y }, { x: x + half, y });
        await touch("touchEnd");
        await page.evaluate(() => new Promise(requestAnimationFrame));
        assert.equal(await page.evaluate(() => visualViewport.scale), 1, place);
      }
      await page.evaluate(() => document.getElementById("tune").click());
    });

    await t.test("jumps and steers", async () => {
      await until(page, (player) => player.animation === "idle");
      await touch("touchStart", await centerOf(page, '[data-button="jump"]'));
      await until(page, (player) => player.y > 4);
      await touch("touchEnd");
      await touch("touchStart", { x: 80, y: 470 });
      await touch("touchMove", { x: 80, y: 400 });
      await until(page, (player) => player.speed === "5.0");
      await touch("touchEnd");
      await until(page, (player) => player.animation === "idle");
    });
  }));
