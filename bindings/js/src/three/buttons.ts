export interface Button {
  /** Values of `KeyboardEvent.code`, which go by place on the keyboard. */
  keys?: readonly string[];
  /** Its number in the standard mapping. */
  gamepad?: number;
  /** The text of its button on a touch screen. Without it, it has none there. */
  label?: string;
}

export const BUTTONS: Readonly<Record<string, Button>> = {
  jump: { keys: ["Space"], gamepad: 0, label: "Jump" },
  crouch: { keys: ["KeyC"], gamepad: 1, label: "Crouch" },
  sprint: { keys: ["ShiftLeft", "ShiftRight"], gamepad: 4, label: "Sprint" },
  dropThrough: { keys: ["KeyX"], gamepad: 2 },
};
