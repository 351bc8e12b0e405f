"""What only the compiler knows: each target's layouts, and the values of the macros."""

import re
import struct
from collections.abc import Iterable
from pathlib import Path

from bindings.api import Constant, Layout, Scalar, ScalarName, Struct
from bindings.clang import include_all, public_headers, run_clang

TARGETS = {
    "wasm32": "wasm32-wasi",
    "linux-x64": "x86_64-linux-gnu",
    "linux-arm64": "aarch64-linux-gnu",
    "win-x64": "x86_64-w64-windows-gnu",
    "osx-arm64": "arm64-apple-macos11",
}
MACRO = re.compile(r"^(?:/\* (.*) \*/\n)?#define (FH_\w+) +[^\s/].*?(?:/\* (.*) \*/)?$", re.MULTILINE)
MACRO_TYPES: dict[str, ScalarName] = {
    "int": "i32",
    "unsigned": "u32",
    "unsigned long long": "u64",
    "float": "f32",
    "double": "f64",
}


def evaluate(include: Path, target: str, c_type: str, expressions: Iterable[str]) -> dict[str, str]:
    """Each constant expression's value, as LLVM spells it."""
    listed = list(expressions)
    source = "".join(f"const {c_type} value_{i} = ({c_type})({text});\n" for i, text in enumerate(listed))
    # The headers are freestanding, so no target needs its system's own.
    options = [f"--target={TARGETS[target]}", "-ffreestanding", "-S", "-emit-llvm", "-o-"]
    code = run_clang(include_all(include) + source, include, *options)
    return {listed[int(i)]: value for i, value in re.findall(r"^@value_(\d+) = .*constant \w+ (\S+),", code, re.M)}


def measure_layouts(include: Path, target: str, structs: list[Struct]) -> dict[str, Layout]:
    sizes = [f"{operator}({s.name})" for s in structs for operator in ("sizeof", "_Alignof")]
    offsets = [f"offsetof({s.name}, {field.name})" for s in structs for field in s.fields]
    values = evaluate(include, target, "uint32_t", sizes + offsets)
    return {
        s.name: Layout(
            int(values[f"sizeof({s.name})"]),
            int(values[f"_Alignof({s.name})"]),
            {field.name: int(values[f"offsetof({s.name}, {field.name})"]) for field in s.fields},
        )
        for s in structs
    }


def measure_struct_bytes(include: Path, target: str) -> int:
    return int(evaluate(include, target, "uint32_t", ["FH_STRUCT_BYTES"])["FH_STRUCT_BYTES"])


def parse_double(text: str) -> float:
    return float(struct.unpack(">d", int(text, 16).to_bytes(8))[0]) if text.startswith("0x") else float(text)


def measure_constants(include: Path) -> dict[str, Constant]:
    """The macros that are numbers, and the same on every target."""
    found = {
        name: (header.name, after or before)
        for header in public_headers(include)
        for before, name, after in MACRO.findall(header.read_text(encoding="utf-8"))
    }
    cases = ", ".join(f"{c_type}: {i}" for i, c_type in enumerate(MACRO_TYPES))
    kinds = evaluate(include, "wasm32", "int", (f"_Generic({name}, {cases}, default: -1)" for name in found))
    types = {
        name: list(MACRO_TYPES.values())[int(kind)]
        for name, kind in zip(found, kinds.values(), strict=True)
        if int(kind) >= 0
    }
    reals = evaluate(include, "wasm32", "double", types)
    whole = [evaluate(include, target, "int64_t", types) for target in ("wasm32", "linux-x64")]
    constants = {}
    for name, type in types.items():
        if whole[0][name] == whole[1][name]:
            integer = int(whole[0][name]) % 2**64 if type == "u64" else int(whole[0][name])
            value = parse_double(reals[name]) if type in ("f32", "f64") else integer
            constants[name] = Constant(name, *found[name], Scalar(type), value)
    return constants
