// What a visitor can do and see. Every wait is for a condition, since software rendering may be very slow.
import { readFileSync } from "node:fs";

/** For a wait that must also end while the page is frozen. */
export const BY_TIMER = { polling: 30 };
export const FLOOR = "v -9 40 -9\nv -9 40 9\nv 9 40 9\nv 9 40 -9\nf 1 2 3 4\n";

export function asset(path) {
  return readFileSync(new URL(`../../assets/${path}`, import.meta.url));
}

/** Waits until the player's x, y, z, speed and animation satisfy `condition`, which runs in the page. */
export function until(page, condition, given) {
  return page.waitForFunction(`(${condition})(document.getElementById("readout").dataset, ${JSON.stringify(given)})`);
}

export function player(page) {
  return page
    .locator("#readout")
    .evaluate(({ dataset: { x, y, z } }) => ({ x: Number(x), y: Number(y), z: Number(z) }));
}

/** How many pixels of the next frame satisfy `condition`, which gets their red, green and blue. */
export function countPixels(page, condition) {
  const count = async (condition) => {
    await new Promise(requestAnimationFrame);
    const view = document.getElementById("view");
    const context = new OffscreenCanvas(view.width, view.height).getContext("2d");
    context.drawImage(view, 0, 0);
    const { data } = context.getImageData(0, 0, view.width, view.height);
    return data.filter((red, i) => i % 4 === 0 && condition(red, data[i + 1], data[i + 2])).length;
  };
  return page.evaluate(`(${count})(${condition})`);
}

export function untilText(page, id, pattern) {
  const matches = ([id, pattern]) => pattern.test(document.getElementById(id).textContent);
  return page.waitForFunction(matches, [id, pattern], BY_TIMER);
}

/** Runs in the page. It holds the game's frames until `thaw()`, since each slows a test of the panel alone. */
export function freeze() {
  const request = requestAnimationFrame;
  const held = [];
  globalThis.requestAnimationFrame = (callback) => held.push(callback);
  globalThis.thaw = () => held.forEach((callback) => (globalThis.requestAnimationFrame = request)(callback));
}

export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
}

/** Playwright's own click first waits for several frames. */
export async function centerOf(page, selector) {
  return page.locator(selector).evaluate((element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}

export async function click(page, selector) {
  const { x, y } = await centerOf(page, selector);
  await page.mouse.click(x, y);
}
