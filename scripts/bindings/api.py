"""The public C API as plain data, in no language's terms. Names are as the headers spell them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

ScalarName = Literal["void", "bool", "char", "u8", "u16", "u32", "u64", "i32", "i64", "f32", "f64", "size"]


@dataclass(frozen=True)
class Scalar:
    name: ScalarName


@dataclass(frozen=True)
class Named:
    """One of the API's own types. An enum takes four bytes, and a callback is a pointer to a function."""

    kind: Literal["struct", "enum", "callback", "opaque"]
    name: str


@dataclass(frozen=True)
class Pointer:
    to: Type
    const: bool


@dataclass(frozen=True)
class Array:
    of: Type
    length: int


Type = Scalar | Named | Pointer | Array


@dataclass(frozen=True)
class Member:
    """A field or a parameter."""

    name: str
    type: Type
    doc: str = ""


@dataclass(frozen=True)
class Struct:
    name: str
    header: str
    doc: str
    fields: tuple[Member, ...]


@dataclass(frozen=True)
class Enumerator:
    name: str
    value: int
    doc: str


@dataclass(frozen=True)
class Enum:
    name: str
    header: str
    doc: str
    values: tuple[Enumerator, ...]

    @property
    def prefix(self) -> str:
        """The words that all its values begin with, such as FH_SHAPE_."""
        columns = zip(*(value.name.split("_")[:-1] for value in self.values), strict=False)
        prefix = ""
        for words in columns:
            if len(set(words)) > 1:
                break
            prefix += words[0] + "_"
        return prefix

    @property
    def is_flags(self) -> bool:
        """Whether its values are bits to combine. Other enums count from zero."""
        return self.doc.startswith("Bits of")


@dataclass(frozen=True)
class Function:
    """Also a callback's signature. One that a struct declares in place is named for both, as fh_allocator_release."""

    name: str
    header: str
    doc: str
    result: Type
    parameters: tuple[Member, ...]


@dataclass(frozen=True)
class Declarations:
    """Each table is by name, in the headers' order, so a struct comes after those that it holds."""

    opaques: tuple[str, ...]
    enums: dict[str, Enum]
    structs: dict[str, Struct]
    callbacks: dict[str, Function]
    functions: dict[str, Function]


@dataclass(frozen=True)
class Constant:
    name: str
    header: str
    doc: str
    type: Scalar
    value: int | float


@dataclass(frozen=True)
class Layout:
    size: int
    alignment: int
    offsets: dict[str, int]


@dataclass(frozen=True)
class Setting:
    """A row of the field table. Its type and unit are names of fh_field_type and fh_unit."""

    name: str  # Its path from the group's struct, such as walk.speed.
    scene_key: str
    choices: tuple[str, ...]
    type: str
    unit: str
    symbol: str
    lowest: float
    highest: float
    default: tuple[float, ...]


@dataclass(frozen=True)
class SettingGroup:
    struct: str
    settings: tuple[Setting, ...]


@dataclass(frozen=True)
class Api(Declarations):
    constants: dict[str, Constant]
    layouts: dict[str, dict[str, Layout]]  # By target, then by struct.
    struct_bytes: dict[str, int]  # By target: FH_STRUCT_BYTES, for fh_world_create_checked.
    groups: dict[str, SettingGroup]  # By the names of fh_field_group.

    def member_at(self, struct: str, path: str) -> tuple[Struct, Member]:
        """The field that a setting's name leads to, and the struct that declares it."""
        name, _, rest = path.partition(".")
        member = next(field for field in self.structs[struct].fields if field.name == name)
        if rest and isinstance(member.type, Named):
            return self.member_at(member.type.name, rest)
        return self.structs[struct], member
