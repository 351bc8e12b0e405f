/** What the names in a model mean. The rules are the library's, so every loader follows the same ones. */
import * as codecs from "./generated/codecs.js";
import { ANIMATION_COUNT, NO_INDEX } from "./generated/constants.js";
import type { Address } from "./generated/exports.js";
import { offsets } from "./generated/layouts.js";
import type { Animation, NodeRole } from "./generated/types.js";
import * as check from "./runtime/check.js";
import { noIds } from "./runtime/codec.js";
import { checkCall } from "./runtime/link.js";
import { type Loans, POINTER_SIZE, withLoans } from "./runtime/loans.js";
import { memory } from "./runtime/memory.js";
import { c } from "./runtime/module.js";

/** A node of a model's tree, with its names as the file spells them. */
export interface ModelNode {
  /** A node whose name is empty goes by its parent's. */
  name: string;
  /** Left out if the node has no mesh, and empty if its mesh has no name. */
  meshName?: string | undefined;
  /** The index of an earlier node. */
  parent?: number | undefined;
}

/** An index into a list of clips, for each animation state. */
export type ClipIndices = Partial<Record<Animation, number>>;

/** Reads collider names, such as Floor-col and UCX_Rock. Pass all of a file's nodes, since one name can affect others. */
export function readColliderNames(nodes: readonly ModelNode[]): NodeRole[] {
  const count = check.length(nodes, Infinity, "nodes");
  return withLoans((loans) => {
    const list = loans.zeros(count * codecs.namedNode.size);
    nodes.forEach(({ name, meshName, parent = NO_INDEX }, i) => {
      const at = list + i * codecs.namedNode.size;
      loans.point(at + offsets.namedNode.name, name, "a node's name");
      if (meshName !== undefined) loans.point(at + offsets.namedNode.meshName, meshName, "a mesh's name");
      memory().setInt32(at + offsets.namedNode.parent, check.word(parent, "a node's parent"), true);
    });
    const { nodeRole } = codecs;
    const roles = loans.zeros(count * nodeRole.size);
    checkCall(c.fh_collider_names_read(list, count, 0, roles), "readColliderNames");
    return nodes.map((_, i) => nodeRole.read(roles + i * nodeRole.size, nodeRole.make(), noIds));
  });
}

function putNames(loans: Loans, names: readonly string[]): Address {
  const list = loans.zeros(check.length(names, Infinity, "names") * POINTER_SIZE);
  names.forEach((name, i) => loans.point(list + i * POINTER_SIZE, name, "a clip's name"));
  return list;
}

/** The index of the clip with this name, or null. "Run" also finds "Armature|Run". */
export function findClip(names: readonly string[], name: string): number | null {
  const index = withLoans((loans) => c.fh_clip_find(putNames(loans, names), names.length, loans.text(name, "name")));
  return index >>> 0 === NO_INDEX ? null : index;
}

/** Chooses a clip for each built-in animation state by the words in the clips' names. Those in `chosen` are kept. */
export function matchClips(names: readonly string[], chosen: ClipIndices = {}): ClipIndices {
  const states = Array.from({ length: ANIMATION_COUNT }, (_, state) => codecs.animation.nameOf(state));
  return withLoans((loans) => {
    const clips = loans.copy(Int32Array.from(states, (state) => check.word(chosen[state] ?? NO_INDEX, state)));
    checkCall(c.fh_clips_choose(putNames(loans, names), names.length, clips, 0), "matchClips");
    const matched = states.map((state, i) => [state, memory().getUint32(clips + 4 * i, true)] as const);
    return { ...Object.fromEntries(matched.filter(([, clip]) => clip !== NO_INDEX)), ...chosen };
  });
}
