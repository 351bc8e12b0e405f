/** A simulated page, such as jsdom's, hides or replaces some of the web's globals. Under Node, its own modules have them. */
interface NodeModules {
  util: Pick<typeof globalThis, "TextDecoder" | "TextEncoder">;
  zlib: { gunzipSync(bytes: Uint8Array): Uint8Array<ArrayBuffer> };
}
interface Node {
  getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name];
}

const node = (globalThis as { process?: Node }).process;
const text = node?.getBuiltinModule?.("util") ?? globalThis;

export const { TextDecoder } = text;
export const decoder = new TextDecoder();
export const encoder = new text.TextEncoder();

export async function gunzip(bytes: Uint8Array<ArrayBuffer>): Promise<BufferSource> {
  return (
    node?.getBuiltinModule?.("zlib").gunzipSync(bytes) ??
    new Response(new Response(bytes).body!.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()
  );
}
