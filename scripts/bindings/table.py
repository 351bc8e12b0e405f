"""Reads the field table, by building the library for this machine and asking it."""

import ctypes
import re
import tempfile
from pathlib import Path
from typing import Any

from bindings.api import Array, Declarations, Named, Pointer, Scalar, Setting, SettingGroup, Type
from bindings.clang import INCLUDE, ROOT, BindingError, run_clang

SOURCES = ROOT / "src" / "lib"


def c_type(type: Type) -> Any:  # noqa: ANN401 - The classes of ctypes have no public base.
    match type:
        case Array(of, length):
            return c_type(of) * length
        case Pointer(Scalar("char")):
            return ctypes.c_char_p
        case Scalar("f64"):
            return ctypes.c_double
        case Scalar("u32") | Named("enum"):
            return ctypes.c_uint32
    raise BindingError(f"fh_field has a member that cannot be read: {type}")


def load_library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "foothold.so"
        sources = map(str, sorted(SOURCES.rglob("*.c")))
        run_clang("", INCLUDE, "-shared", "-fPIC", f"-I{SOURCES}", *sources, "-lm", f"-o{library}")
        return ctypes.CDLL(str(library))


def read_settings(declared: Declarations) -> dict[str, SettingGroup]:
    class Field(ctypes.Structure):
        _fields_ = [(member.name, c_type(member.type)) for member in declared.structs["fh_field"].fields]

    library = load_library()
    library.fh_unit_symbol.restype = ctypes.c_char_p
    types, units = ({v.value: v.name for v in declared.enums[name].values} for name in ("fh_field_type", "fh_unit"))

    def setting(group: int, index: int) -> Setting:
        field = Field()
        library.fh_field_at(group, index, ctypes.byref(field))
        defaults = list(field.default_values)
        return Setting(
            name=field.name.decode(),
            scene_key=field.scene_key.decode(),
            choices=tuple(field.choices.decode().split()),
            type=types[field.type],
            unit=units[field.unit],
            symbol=library.fh_unit_symbol(field.unit).decode(),
            lowest=field.lowest,
            highest=field.highest,
            default=tuple(defaults[: field.count] if field.count <= len(defaults) else defaults[:1] * field.count),
        )

    groups = {}
    for group in declared.enums["fh_field_group"].values:
        struct = re.match(r"fh_\w+", group.doc)
        if struct is None:
            raise BindingError(f"{group.name}: begin its comment with the name of its struct")
        settings = tuple(setting(group.value, index) for index in range(library.fh_field_count(group.value)))
        groups[group.name] = SettingGroup(struct[0], settings)
    return groups
