/** Loads the WebAssembly module. One instance serves all the worlds of a thread. */
import { type Address, type Callbacks, type Exports, callbackNames } from "../generated/exports.js";
import { gunzip } from "./host.js";

interface Module extends Exports {
  memory: { buffer: ArrayBuffer };
  malloc: (size: number) => Address;
  free: (address: Address) => void;
  _initialize: () => void;
}

/** The C functions. */
export let c = new Proxy({} as Module, {
  get(): never {
    throw new Error("foothold is not loaded yet: call `await init()` first");
  },
});

let loading: Promise<void> | undefined;

async function unpack(): Promise<BufferSource> {
  const { default: packed } = await import("./packed.js");
  return gunzip(Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0)));
}

async function instantiate(callbacks: Partial<Callbacks>, wasm?: object): Promise<void> {
  const unused = (): never => {
    throw new Error("the library called a function that it was never given");
  };
  const host = Object.fromEntries(callbackNames.map((name) => [name, callbacks[name] ?? unused]));
  // vsnprintf links these, though the library has no files.
  const files = { fd_close: unused, fd_seek: unused, fd_write: unused };
  const module =
    wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile((wasm as BufferSource) ?? (await unpack()));
  const instance = await WebAssembly.instantiate(module, { host, wasi_snapshot_preview1: files });
  c = instance.exports as unknown as Module;
  c._initialize();
}

export function load(callbacks: Partial<Callbacks>, wasm?: object): Promise<void> {
  loading ??= instantiate(callbacks, wasm).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
