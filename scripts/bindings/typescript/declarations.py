"""The types and constants that users see."""

from bindings.api import Api, Enum, Named, Struct
from bindings.names import camel, pascal
from bindings.typescript.fields import describe_ranges
from bindings.typescript.shapes import (
    comment,
    data_fields,
    enum_name,
    handle_of,
    named_values,
    open_range,
    plain_structs,
    reword,
    type_name,
    value_name,
)


def union(api: Api, enum: Enum) -> list[str]:
    lines = [*comment(reword(api, enum.doc)), f"export type {enum_name(enum)} ="]
    for value in named_values(enum):
        lines += [*comment(reword(api, value.doc), "  "), f'  | "{value_name(enum, value.name)}"']
    if ends := open_range(enum):
        stem, last = value_name(enum, ends[0].name), ends[1].value - ends[0].value
        lines += [*comment(f'Your own, from "{stem}0" to "{stem}{last}".', "  "), f"  | `{stem}${{number}}`"]
    return [*lines[:-1], lines[-1] + ";", ""]


def interface(api: Api, struct: Struct, ranges: dict[tuple[str, str], str]) -> list[str]:
    lines = [*comment(reword(api, struct.doc)), f"export interface {pascal(struct.name)} {{"]
    for field in data_fields(api, struct):
        doc = " ".join(filter(None, [reword(api, field.doc), ranges.get((struct.name, field.name))]))
        lines += [*comment(doc, "  "), f"  {camel(field.name)}: {type_name(api, field.type)};"]
    return [*lines, "}", ""]


def emit_types(api: Api) -> list[str]:
    handles = sorted(name.removesuffix("_id") for name in api.structs if handle_of(Named("struct", name)))
    lines = [f'import type {{ {", ".join(map(pascal, handles))} }} from "../runtime/classes.js";', ""]
    for enum in api.enums.values():
        lines += [] if enum.is_flags else union(api, enum)
    ranges = describe_ranges(api)
    for struct in plain_structs(api):
        lines += interface(api, struct, ranges)
    return lines


def emit_constants(api: Api) -> list[str]:
    lines = []
    for constant in api.constants.values():
        value = f"{constant.value}n" if constant.type.name == "u64" else repr(constant.value).removesuffix(".0")
        lines += [*comment(reword(api, constant.doc)), f"export const {constant.name.removeprefix('FH_')} = {value};"]
    for enum in api.enums.values():
        if enum.is_flags:
            lines += ["", *comment(reword(api, enum.doc)), f"export const {enum_name(enum)} = {{"]
            for bit in enum.values:
                lines += [*comment(reword(api, bit.doc), "  "), f"  {value_name(enum, bit.name)}: {bit.value},"]
            lines.append("} as const;")
    lines += ["", "/** The number that C has for each name. A column of a crowd's state holds these. */"]
    lines.append("export const enums = {")
    for enum in api.enums.values():
        if not enum.is_flags:
            lines += [f"  {camel(enum.name)}: {{"]
            lines += [f"    {value_name(enum, value.name)}: {value.value}," for value in named_values(enum)]
            lines += ["  },"]
    return [*lines, "} as const;"]
