import type { Quat, Vec3 } from "./generated/types.js";
import type { Thing } from "./runtime/classes.js";

export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;
export type QuatLike = Readonly<Quat> | ArrayLike<number>;
/** Your own name for a collider or a mover, from 0 up to 2^64. A string is its digits, as JSON has it. */
export type Key = number | bigint | string;

type Option<T> = T extends Thing | string | number | boolean | null
  ? T
  : T extends bigint
    ? Key
    : T extends Quat
      ? QuatLike
      : T extends Vec3
        ? Vec3Like
        : T extends (infer Item)[]
          ? readonly Option<Item>[]
          : Options<T>;

/** `T` as you give it: any field may be left out, at any depth. */
export type Options<T> = { readonly [Field in keyof T]?: Option<T[Field]> | undefined };
