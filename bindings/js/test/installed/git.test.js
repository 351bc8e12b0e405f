// The package.json at the repository's root, which npm reads when it installs from a git URL.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const home = join(import.meta.dirname, "../..");
const root = join(home, "../..");
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

test("the root's package.json describes the same package", () => {
  const [outer, inner] = [root, home].map(manifestIn);
  for (const key of ["name", "version", "license", "engines", "peerDependencies", "peerDependenciesMeta"]) {
    assert.deepEqual(outer[key], inner[key]);
  }
  assert.deepEqual(JSON.parse(JSON.stringify(outer.exports).replaceAll("bindings/js/", "")), inner.exports);
  for (const [name, version] of Object.entries(outer.devDependencies))
    assert.equal(version, inner.devDependencies[name]);
  const listing = execFileSync("npm", ["pack", "--dry-run", "--ignore-scripts", "--json"], { cwd: root });
  const packed = Object.values(JSON.parse(listing))[0].files.map(({ path }) => `./${path}`);
  for (const path of [...Object.values(outer.exports), "./bindings/js/dist/runtime/packed.js"])
    assert.ok(packed.includes(path), path);
});

const skip = !process.env.FOOTHOLD_FULL && "it compiles the library again: run scripts/check-js full";

test("the last commit installs from a git URL, and runs the README's example", { skip }, (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "foothold-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const options = { cwd, encoding: "utf8", env: { ...process.env, FOOTHOLD_BUILD: join(cwd, "build") } };
  const commit = execFileSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" }).trim();
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
  execFileSync("npm", ["install", "--no-audit", "--no-fund", `git+${pathToFileURL(root)}#${commit}`], options);
  assert.deepEqual(readdirSync(join(cwd, "node_modules")), [".package-lock.json", "foothold"]);
  const [, example] = readFileSync(join(home, "README.md"), "utf8").match(/^```js\n(.*?)^```$/ms);
  writeFileSync(join(cwd, "example.js"), example);
  assert.equal(execFileSync(process.execPath, ["example.js"], options).trim(), example.match(/Prints: (.*)/)[1]);
});
