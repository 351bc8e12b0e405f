// What a visitor can do and see. Every wait is for a condition, since software rendering may be very slow.
import { readFileSync } from "node:fs";

export const FLOOR = "v -9 40 -9\nv -9 40 9\nv 9 40 9\nv 9 40 -9\nf 1 2 3 4\n";

export function asset(path) {
  return readFileSync(new URL(`../../assets/${path}`, import.meta.url));
}

/** Waits until the player's x, y, z, speed and animation satisfy `condition`, which runs in the page. */
export function until(page, condition) {
  return page.waitForFunction(`(${condition})(document.getElementById("readout").dataset)`);
}

export function untilText(page, id, pattern) {
  return page.waitForFunction(([id, pattern]) => pattern.test(document.getElementById(id).textContent), [id, pattern]);
}

export async function drop(page, path) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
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
