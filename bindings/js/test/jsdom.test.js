import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

for (const runner of ["jest", "vitest"]) {
  test(`the package loads and plays under jsdom, as ${runner} sets it up`, () => {
    const words = ["--experimental-vm-modules", "--no-warnings", "test/jsdom/runner.js", runner];
    const output = execFileSync(process.execPath, words, { cwd: new URL("..", import.meta.url), encoding: "utf8" });
    assert.deepEqual(JSON.parse(output), { speed: 2, stick: 1, colliders: 1, restored: true });
  });
}
