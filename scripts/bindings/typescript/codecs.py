"""For each struct, the code that copies it between a plain object and the module's memory.

It is spelled out, field by field, because a loop over a table would box each number, and so make garbage.
"""

from bindings.api import Api, Array, Enum, Member, Named, Pointer, Scalar, Struct, Type
from bindings.names import camel, pascal
from bindings.typescript.shapes import (
    ACCESSORS,
    TARGET,
    TEXT,
    VECTORS,
    comment,
    data_fields,
    handle_of,
    is_data,
    open_range,
    plain_structs,
    size_of,
    value_name,
)

IMPORTS = """\
import * as check from "../runtime/check.js";
import { type Codec, Names, fresh, numbered, readKey, resize } from "../runtime/codec.js";
import { withJson } from "../runtime/json.js";
import { memory, readText } from "../runtime/memory.js";
import { c } from "../runtime/module.js";
import { pos, quat, vec3 } from "../runtime/vectors.js";
import { enums } from "./constants.js";
import type * as types from "./types.js";
"""
CHECKS = {"bool": "flag", "f32": "real", "f64": "real", "u64": "key", "u8": "byte", "char": "byte", "u16": "short"}


def plain(api: Api, type: Type) -> Type:
    """Flags are only a number."""
    return Scalar("u32") if isinstance(type, Named) and type.kind == "enum" and api.enums[type.name].is_flags else type


def count_of(struct: Struct, array: Member) -> str | None:
    """The field that says how much of an array is in use, as contact_count does for contacts."""
    count = array.name.removesuffix("s") + "_count"
    return count if any(field.name == count for field in struct.fields) else None


def blank(api: Api, type: Type) -> str:
    if handle_of(type):
        return "null"
    match plain(api, type):
        case Scalar(name):
            return {"bool": "false", "u64": "0n"}.get(name, "0")
        case Array(of, length):
            return f"Array.from({{ length: {length} }}, () => {blank(api, of)})"
        case Named("enum", name):
            return f"{camel(name)}.first"
        case Named(_, name):
            return f"{camel(name)}.make()"
    return '""'


def read(api: Api, type: Type, at: str, place: str, index: str = "i") -> str:
    if handle := handle_of(type):
        return f"{place} = ids.{handle}.read({at});"
    match plain(api, type):
        case Scalar("u64"):
            return f"{place} = readKey({at}, {place});"
        case Scalar(name):
            accessor, size = ACCESSORS[name]
            return f"{place} = view.get{accessor}({at}{', true' * (size > 1)}){' !== 0' * (name == 'bool')};"
        case Array(of):
            item = read(api, of, f"{at} + {index} * {size_of(api, of)}", f"{place}[{index}]", index + "i")
            return f"for (let {index} = 0; {index} < {place}.length; {index}++) {item}"
        case Named("enum", name):
            return f"{place} = {camel(name)}.nameOf(view.getInt32({at}, true));"
        case Named(_, name):
            return f"{camel(name)}.read({at}, {place}{', ids' * (name not in VECTORS)});"
    return f"{place} = readText(view.getUint32({at}, true));"


def write(api: Api, type: Type, at: str, value: str, label: str, index: str = "i") -> str:
    if handle := handle_of(type):
        return f"ids.{handle}.write({at}, {value}, {label});"
    match plain(api, type):
        case Scalar(name):
            accessor, size = ACCESSORS[name]
            checked = f"check.{CHECKS.get(name, 'word')}({value}, {label})"
            return f"view.set{accessor}({at}, {checked}{', true' * (size > 1)});"
        case Array(of, length):
            item = write(api, of, f"{at} + {index} * {size_of(api, of)}", f"{value}[{index}]", label, index + "i")
            return f"for (let {index} = check.length({value}, {length}, {label}); {index}-- > 0; ) {item}"
        case Named("enum", name):
            return f"view.setInt32({at}, {camel(name)}.numberOf({value}, {label}), true);"
        case Named(_, name):
            return f"{camel(name)}.write({at}, {value}, {label}{', ids' * (name not in VECTORS)});"
    raise AssertionError(type)


def method(head: str, body: list[str]) -> list[str]:
    view = ["const view = memory();"] if any("view." in line for line in body) else []
    return [f"  {head} {{", *(f"    {line}" for line in view + body), "  },"]


def reader(api: Api, struct: Struct) -> list[str]:
    offsets, body = api.layouts[TARGET][struct.name].offsets, []
    for field in data_fields(api, struct):
        place = f"out.{camel(field.name)}"
        if isinstance(field.type, Array) and (count := count_of(struct, field)):
            length = f"view.getUint32(at + {offsets[count]}, true)"
            item = field.type.of
            maker = camel(item.name) if isinstance(item, Named) and item.name in api.structs else ""
            maker = maker if maker and not handle_of(item) else f"{{ make: () => {blank(api, item)} }}"
            body.append(f"{place} = resize({place}, {length}, {maker});")
        body.append(read(api, field.type, f"at + {offsets[field.name]}", place))
    return method(f"read(at, out{', ids' * any('ids' in line for line in body)})", [*body, "return out;"])


def writer(api: Api, struct: Struct) -> list[str]:
    offsets, cases = api.layouts[TARGET][struct.name].offsets, []
    for field in struct.fields:
        key = camel(field.name)
        if is_data(api, field.type) and field.type != TEXT:
            label = f'"{pascal(struct.name)}.{key}"'
            store = write(api, field.type, f"at + {offsets[field.name]}", f"value.{key}", label)
            cases.append(f'    case "{key}": if (value.{key} !== undefined) {store} break;')
        elif field.type != Pointer(Scalar("void"), const=False):
            cases.append(f'    case "{key}": break;')
    known = ", ".join(f'"{camel(field.name)}"' for field in data_fields(api, struct))
    body = ["check.object(value, label);", "for (const key in value) {", "  switch (key) {", *cases]
    body += [f"    default: throw check.unknown(key, label, [{known}]);", "  }", "}"]
    return method(f"write(at, value, label{', ids' * any('ids' in line for line in cases)})", body)


def items_of(api: Api, struct: Struct) -> list[Type]:
    return [field.type.of if isinstance(field.type, Array) else field.type for field in data_fields(api, struct)]


def codec(api: Api, struct: Struct) -> list[str]:
    default = struct.name.replace("fh_", "fh_default_", 1)
    lines = [f"export const {camel(struct.name)}: Codec<types.{pascal(struct.name)}> = {{"]
    lines += [f'  name: "{pascal(struct.name)}",', f"  size: {api.layouts[TARGET][struct.name].size},"]
    lines += [f"  reset: (at) => {{ c.{default}(at); }}," if default in api.functions else "  reset: null,"]
    fields = []
    for field in data_fields(api, struct):
        counted = isinstance(field.type, Array) and count_of(struct, field)
        fields.append(f"    {camel(field.name)}: {'[]' if counted else blank(api, field.type)},")
    has_bigint = any(plain(api, item) == Scalar("u64") for item in items_of(api, struct))
    lines += [f"  make: () => {'withJson' * has_bigint}({{", *fields]
    return [*lines, "  }),", *reader(api, struct), *writer(api, struct), "};", ""]


def names(enum: Enum) -> str:
    numbers = f"enums.{camel(enum.name)}"
    if ends := open_range(enum):
        numbers = (
            f'{{ ...{numbers}, ...numbered("{value_name(enum, ends[0].name)}", {ends[0].value}, {ends[1].value}) }}'
        )
    return f"export const {camel(enum.name)} = new Names<types.{pascal(enum.name)}>({numbers});"


def emit_codecs(api: Api) -> list[str]:
    lines = [IMPORTS]
    lines += [names(enum) for enum in api.enums.values() if not enum.is_flags]
    lines.append("")
    structs = [struct for struct in plain_structs(api) if struct.name not in VECTORS]
    for struct in structs:
        lines += codec(api, struct)
    lines += comment("Each gives a new object that holds the library's defaults.")
    lines.append("export const defaults = {")
    for function in api.functions.values():
        if function.name.startswith("fh_default_") and isinstance(function.result, Named) and not function.parameters:
            name, result = camel(function.name.removeprefix("fh_default_")), function.result.name
            lines.append(f"  {name}: (): types.{pascal(result)} => fresh({camel(result)}, c.{function.name}),")
    lines += ["};", "", *comment("Each gives a new object of zeros, for a call to fill in."), "export const blank = {"]
    lines += [f"  {camel(s.name)}: (): types.{pascal(s.name)} => {camel(s.name)}.make()," for s in structs]
    return [*lines, "};"]
