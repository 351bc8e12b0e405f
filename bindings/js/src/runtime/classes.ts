/**
 * The package's classes as types, for the files below them. A character names its world and a world makes characters,
 * so each class adds itself to this table, and no file has to import one that imports it.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Classes {}

export type World = Classes["world"];
export type Shape = Classes["shape"];
export type Collider = Classes["collider"];
export type Mover = Classes["mover"];
export type Character = Classes["character"];
/** Whatever has an id in a world. */
export type Thing = Shape | Collider | Mover | Character;
