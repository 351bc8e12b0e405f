import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

const LARGEST_GZIPPED_WASM = 300_000; // bytes

/** The public functions that the package has no use for, and why. */
const LEFT_OUT = {
  fh_field_count: "The generator calls it, and `fields` holds the answers.",
  fh_field_at: "Likewise.",
  fh_field_find: "Likewise, with `findField`.",
  fh_unit_symbol: "Likewise.",
  fh_field_get: "It reads a C struct by name, and here settings are plain objects.",
  fh_field_set: "Likewise.",
  fh_world_visit_triangles: "`draw` gives the same triangles.",
};

const wasm = readFileSync(new URL("../dist/foothold.wasm", import.meta.url));

const source = new URL("../src/", import.meta.url);
const sources = readdirSync(source, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => readFileSync(new URL(name, source), "utf8"));

test("the friendly level calls every public function", () => {
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(wasm)).map(({ name }) => name);
  const functions = exported.filter((name) => name.startsWith("fh_"));
  // Of the generated code, only the codecs call the library: they give `defaults`.
  const called = new Set(sources.join().match(/(?<=\bc\.)fh_\w+/g));
  assert.ok(functions.length > 100);
  assert.deepEqual(functions.filter((name) => !called.has(name)).sort(), Object.keys(LEFT_OUT).sort());
});

test("the module is small", () => {
  const size = gzipSync(wasm, { level: 9 }).length;
  assert.ok(size <= LARGEST_GZIPPED_WASM, `${size} bytes`);
});
