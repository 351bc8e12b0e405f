import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath, args });
}

/** Runs `use` on a page, and fails as soon as the page throws. */
export async function withPage(browser, url, options, use) {
  const page = await browser.newPage({ viewport: { width: 400, height: 300 }, ...options });
  page.setDefaultTimeout(120_000);
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  try {
    await Promise.race([failure, page.goto(url).then(() => use(page))]);
  } finally {
    await page.close();
  }
}
