"""The field table, as data for editors and as the ranges in the types' comments."""

import json

from bindings.api import Api, Named, Setting
from bindings.names import camel
from bindings.typescript.shapes import reword, value_name

LARGEST_STATED_BOUND = 1e30  # Beyond it, a bound only says that the value is finite.


def describe_ranges(api: Api) -> dict[tuple[str, str], str]:
    """By struct and field."""
    ranges = {}
    for group in api.groups.values():
        for setting in group.settings:
            bounded = max(-setting.lowest, setting.highest) < LARGEST_STATED_BOUND
            if bounded and not setting.choices and setting.type != "FH_FIELD_BOOL" and setting.unit != "FH_UNIT_BITS":
                struct, member = api.member_at(group.struct, setting.name)
                span = f"{setting.lowest:g} to {setting.highest:g} {setting.symbol}"
                ranges[struct.name, member.name] = f"(Range: {span.strip()}.)"
    return ranges


def row(api: Api, struct: str, setting: Setting) -> str:
    member = api.member_at(struct, setting.name)[1]
    enum = api.enums.get(member.type.name) if isinstance(member.type, Named) else None
    choices = [value_name(enum, value.name) for value in enum.values] if enum and setting.choices else []
    values = [choices[int(v)] if choices else v != 0 if setting.type == "FH_FIELD_BOOL" else v for v in setting.default]
    fields = {
        "path": ".".join(map(camel, setting.name.split("."))),
        "name": setting.name,
        "sceneKey": setting.scene_key,
        "type": value_name(api.enums["fh_field_type"], setting.type),
        "count": len(values),
        "choices": choices,
        "unit": value_name(api.enums["fh_unit"], setting.unit),
        "symbol": setting.symbol,
        "lowest": setting.lowest,
        "highest": setting.highest,
        "default": values[0] if len(values) == 1 else values,
        "doc": reword(api, member.doc),
    }
    return "    { " + ", ".join(f"{key}: {json.dumps(value)}" for key, value in fields.items()) + " },"


def emit_fields(api: Api) -> list[str]:
    lines = ['import type { FieldInfo } from "../field-info.js";', 'import type { FieldGroup } from "./types.js";', ""]
    lines += ["/** Every setting, with its unit, range and default, for editors and consoles. It needs no `init`. */"]
    lines += ["export const fields: Readonly<Record<FieldGroup, readonly FieldInfo[]>> = {"]
    for name, group in api.groups.items():
        lines += [f"  {value_name(api.enums['fh_field_group'], name)}: ["]
        lines += [*(row(api, group.struct, setting) for setting in group.settings), "  ],"]
    return [*lines, "};"]
