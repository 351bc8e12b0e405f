"""How C's types look from TypeScript."""

import re
import textwrap

from bindings.api import Api, Array, Enum, Enumerator, Member, Named, Pointer, Scalar, Struct, Type
from bindings.names import camel, pascal

TARGET = "wasm32"
LINE_WIDTH = 120
TEXT = Pointer(Scalar("char"), const=True)
# Their codecs are written by hand, to take arrays and other libraries' vectors too.
VECTORS = ("fh_vec3", "fh_pos", "fh_quat")
# The name that DataView has for each, and its size.
ACCESSORS = {
    "bool": ("Uint8", 1),
    "char": ("Uint8", 1),
    "u8": ("Uint8", 1),
    "u16": ("Uint16", 2),
    "u32": ("Uint32", 4),
    "size": ("Uint32", 4),
    "i32": ("Int32", 4),
    "u64": ("BigUint64", 8),
    "f32": ("Float32", 4),
    "f64": ("Float64", 8),
}


def handle_of(type: Type) -> str | None:
    """An id becomes the object that it names: fh_collider_id gives 'collider'."""
    is_id = isinstance(type, Named) and type.kind == "struct" and type.name.endswith("_id")
    return camel(type.name.removesuffix("_id")) if is_id and isinstance(type, Named) else None


def is_data(api: Api, type: Type) -> bool:
    """Whether a codec carries it. What a pointer leads to is left to the friendly level."""
    match type:
        case Pointer():
            return type == TEXT
        case Array(of):
            return is_data(api, of)
        case Named("struct", name):
            return bool(data_fields(api, api.structs[name]))
        case Named(kind):
            return kind == "enum"
    return True


def data_fields(api: Api, struct: Struct) -> list[Member]:
    return [field for field in struct.fields if is_data(api, field.type)]


def plain_structs(api: Api) -> list[Struct]:
    """Those that become plain objects."""
    return [s for s in api.structs.values() if data_fields(api, s) and not handle_of(Named("struct", s.name))]


def size_of(api: Api, type: Type) -> int:
    match type:
        case Scalar(name):
            return ACCESSORS[name][1]
        case Array(of, length):
            return size_of(api, of) * length
        case Named("struct", name):
            return api.layouts[TARGET][name].size
    return 4


def enum_name(enum: Enum) -> str:
    return pascal(enum.name) + ("Flags" if enum.is_flags else "")


def value_name(enum: Enum, name: str) -> str:
    return camel(name.removeprefix(enum.prefix).removeprefix("ERROR_"))


def open_range(enum: Enum) -> tuple[Enumerator, Enumerator] | None:
    """The ends of a run of values that users name, such as FH_ANIMATION_CUSTOM and FH_ANIMATION_LAST_CUSTOM."""
    values = {value.name.removeprefix(enum.prefix): value for value in enum.values}
    return next(((value, values[f"LAST_{name}"]) for name, value in values.items() if f"LAST_{name}" in values), None)


def named_values(enum: Enum) -> list[Enumerator]:
    return [value for value in enum.values if value not in (open_range(enum) or ())]


def type_name(api: Api, type: Type) -> str:
    if handle := handle_of(type):
        return f"{handle[0].upper()}{handle[1:]} | null"
    match type:
        case Scalar(name):
            return {"bool": "boolean", "u64": "bigint"}.get(name, "number")
        case Array(of):
            return f"({type_name(api, of)})[]" if handle_of(of) else f"{type_name(api, of)}[]"
        case Named("enum", name) if api.enums[name].is_flags:
            return "number"
        case Named(_, name):
            return pascal(name)
    return "string"


def reword(api: Api, text: str) -> str:
    """Spells the fields and the enums' values in a comment as TypeScript does."""
    values = {v.name: f'"{value_name(enum, v.name)}"' for enum in api.enums.values() for v in enum.values}
    text = re.sub(r"\bFH_\w+", lambda found: values.get(found[0], found[0].removeprefix("FH_")), text)
    return re.sub(
        r"\b[a-z]+(?:_[a-z0-9]+)+\b",
        lambda found: pascal(found[0]) if found[0] in api.structs or found[0] in api.enums else spell(found[0]),
        text,
    )


def spell(name: str) -> str:
    return name if name.startswith("fh_") else camel(name)


def comment(text: str, indent: str = "") -> list[str]:
    if len(indent + text) + len("/**  */") <= LINE_WIDTH:
        return [f"{indent}/** {text} */"] if text else []
    lines = textwrap.wrap(text, LINE_WIDTH - len(indent + " * "))
    return [f"{indent}/**", *(f"{indent} * {line}" for line in lines), f"{indent} */"]
