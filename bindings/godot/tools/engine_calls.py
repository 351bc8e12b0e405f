"""Writes a typed C function for each of Godot's methods that the sources call as gd_Class_method.

Usage: engine_calls.py EXTENSION_API_JSON SOURCE_FOLDER OUTPUT_FOLDER
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

# Passed by value. Godot's pointer calls take every integer and every float at 64 bits.
PLAIN = {"bool": "bool", "int": "int64_t", "float": "double", "RID": "uint64_t", "Vector3": "fh_vec3"}
# Passed by pointer. One that is returned belongs to the caller.
STRUCTS = {
    "Array": "gd_array",
    "Callable": "gd_callable",
    "NodePath": "gd_path",
    "PackedByteArray": "gd_packed",
    "PackedFloat32Array": "gd_packed",
    "PackedInt32Array": "gd_packed",
    "PackedStringArray": "gd_packed",
    "PackedVector3Array": "gd_packed",
    "String": "gd_string",
    "StringName": "gd_name",
    "Transform3D": "transform",
    "Variant": "gd_variant",
    "Vector2": "gd_vector2",
}


def c_type(name: str, classes: dict[str, Entry]) -> str:
    if name.startswith(("enum::", "bitfield::")):
        return "int64_t"
    if name.startswith("typedarray::"):
        return "gd_array"
    return "gd_object *" if name in classes else (PLAIN | STRUCTS)[name]


def wrapper(call: str, method: Entry, receiver: str, invoke: str, classes: dict[str, Entry]) -> str:
    parameters, pointers = [receiver] if receiver else [], []
    for index, argument in enumerate(method.get("arguments", [])):
        kind = c_type(argument["type"], classes)
        by_pointer = kind in STRUCTS.values()
        parameters.append(f"const {kind} *a{index}" if by_pointer else f"{kind} a{index}")
        pointers.append(f"a{index}" if by_pointer else f"&a{index}")
    returned = method.get("return_type") or method.get("return_value", {}).get("type")
    result = c_type(returned, classes) if returned else "void"
    lines = [
        f"static inline {result} {call}({', '.join(parameters) or 'void'}) {{",
        f"    const void *arguments[] = {{{', '.join(pointers) or 'NULL'}}};",
        f"    {result} result = {{0}};" if returned else "",
        "    " + invoke.format(result="&result" if returned else "NULL", count=len(pointers)),
        "    return result;" if returned else "",
        "}",
    ]
    return "\n".join(filter(None, lines))


def main(api_file: Path, sources: Path, output: Path) -> None:
    api = json.loads(api_file.read_text(encoding="utf-8"))
    classes = {entry["name"]: entry for entry in api["classes"]}
    builtins = {entry["name"]: entry for entry in api["builtin_classes"]}
    singletons = {entry["name"] for entry in api["singletons"]}
    text = "".join(path.read_text(encoding="utf-8") for path in sources.rglob("*.[ch]"))
    wrappers, rows, used_singletons = [], [], []
    for index, (owner, name) in enumerate(sorted(set(re.findall(r"\bgd_([A-Z][A-Za-z0-9]+)_(\w+)", text)))):
        methods = {method["name"]: method for method in (classes | builtins)[owner]["methods"]}
        if name not in methods:
            sys.exit(f"Godot's {owner} has no method {name}")
        receiver, target, variant_type = "gd_object *self", "self", "0"
        if owner in singletons:
            used_singletons += [owner] * (owner not in used_singletons)
            receiver, target = "", f'engine_singleton(&gd_singletons[{used_singletons.index(owner)}], "{owner}")'
        invoke = f"engine.ptrcall(gd_binds[{index}].method, {target}, arguments, {{result}});"
        if owner in builtins:
            receiver = f"{STRUCTS[owner]} *self"
            invoke = f"gd_binds[{index}].builtin(self, arguments, {{result}}, {{count}});"
            variant_type = "GDEXTENSION_VARIANT_TYPE_" + re.sub(r"(?<!^)(?=[A-Z])", "_", owner).upper()
        wrappers.append(wrapper(f"gd_{owner}_{name}", methods[name], receiver, invoke, classes))
        rows.append(f'    {{"{owner}", "{name}", {methods[name]["hash"]}, {variant_type}, NULL, NULL}},')
    declarations = [f"#define GD_BIND_COUNT {len(rows)}", "extern gd_bind gd_binds[];"]
    declarations.append("extern gd_object *gd_singletons[];")
    (output / "calls.inc").write_text("\n".join([*declarations, *wrappers, ""]), encoding="utf-8")
    tables = [f"gd_object *gd_singletons[{len(used_singletons)}];", "gd_bind gd_binds[] = {", *rows, "};", ""]
    (output / "binds.inc").write_text("\n".join(tables), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
