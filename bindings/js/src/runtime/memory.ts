/** The module's memory. No view of it leaves the package, so its growth can leave no user with a dead one. */
import { FootholdError } from "../error.js";
import type { Address } from "../generated/exports.js";
import { c } from "./module.js";
import { decoder } from "./host.js";

const LARGEST_BLOCK = 2 ** 31 - 1; // bytes
let byteView = new Uint8Array(0);
let dataView = new DataView(byteView.buffer);

function renewViews(): void {
  byteView = new Uint8Array(c.memory.buffer);
  dataView = new DataView(c.memory.buffer);
}

/** Good until the next call into the library. Growth empties the old views. */
export function memory(): DataView {
  if (byteView.length === 0) renewViews();
  return dataView;
}

export function bytes(): Uint8Array {
  if (byteView.length === 0) renewViews();
  return byteView;
}

export function allocate(size: number): Address {
  const address = size <= LARGEST_BLOCK ? c.malloc(Math.max(size, 1)) : 0;
  if (address === 0) throw new FootholdError("outOfMemory", "out of memory");
  return address;
}

/** The caller frees it. */
export function copyIn(array: ArrayBufferView): Address {
  const address = allocate(array.byteLength);
  bytes().set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
  return address;
}

export function readText(address: Address): string {
  return address === 0 ? "" : decoder.decode(bytes().subarray(address, bytes().indexOf(0, address)));
}
