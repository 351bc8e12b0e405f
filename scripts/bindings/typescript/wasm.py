"""The WebAssembly module's edge: its functions, its callbacks and its layouts."""

from bindings.api import Api, Array, Function, Named, Pointer, Scalar, Type
from bindings.clang import BindingError
from bindings.names import camel
from bindings.typescript.shapes import ACCESSORS, TARGET, VECTORS, comment, plain_structs


def value_type(api: Api, type: Type) -> str:
    if isinstance(type, Named) and type.kind == "struct":
        fields = api.structs[type.name].fields
        if len(fields) == 1 and not isinstance(fields[0].type, Array):
            raise BindingError(f"{type.name}: WebAssembly passes a struct of one field as that field")
        return "Address"
    if isinstance(type, Scalar):
        return {"void": "void", "u64": "bigint", "i64": "bigint"}.get(type.name, "number")
    return "Address" if isinstance(type, Pointer) else "number"


def signature(api: Api, function: Function) -> list[str]:
    parameters = [f"{camel(parameter.name)}: {value_type(api, parameter.type)}" for parameter in function.parameters]
    result = value_type(api, function.result)
    if isinstance(function.result, Named) and function.result.kind == "struct":
        parameters, result = ["returned: Address", *parameters], "void"
    return [*comment(function.doc, "  "), f"  {function.name}: ({', '.join(parameters)}) => {result};"]


def emit_exports(api: Api) -> list[str]:
    lines = [
        *comment("A struct is passed by its address too, and the callee may write over it."),
        "export type Address = number;",
        "",
        "export interface Exports {",
    ]
    for function in api.functions.values():
        lines += signature(api, function)
    lines += [f"  pointer_to_{name}: () => Address;" for name in api.callbacks]
    lines += ["}", "", *comment("What the module imports. Each has a pointer_to_ function, to give it to the library.")]
    lines.append("export interface Callbacks {")
    for callback in api.callbacks.values():
        lines += signature(api, callback)
    return [*lines, "}", "", "export const callbackNames = [", *(f'  "{n}",' for n in api.callbacks), "] as const;"]


def column(api: Api, type: Type) -> tuple[str, int] | None:
    """How a field lies in a typed array: its parts' type, and how many there are."""
    match type:
        case Scalar(name) if name != "u64":
            return "Bool" if name == "bool" else ACCESSORS[name][0], 1
        case Array(Scalar("f32"), length):
            return "Float32", length
        case Named("enum", _):
            return "Int32", 1
        case Named("struct", name) if name in VECTORS:
            return "Float64" if name == "fh_pos" else "Float32", len(api.structs[name].fields)
    return None


def emit_layouts(api: Api) -> list[str]:
    lines = [f"export const STRUCT_BYTES = {api.struct_bytes[TARGET]};", "", "export const offsets = {"]
    for name, layout in api.layouts[TARGET].items():
        lines.append(f"  {camel(name)}: {{ {', '.join(f'{camel(k)}: {at}' for k, at in layout.offsets.items())} }},")
    lines += [
        "} as const;",
        "",
        *comment("The fields that a crowd passes as typed arrays."),
        "export const columns = {",
    ]
    for struct in plain_structs(api):
        if struct.name in ("fh_character_input", "fh_character_state", "fh_character_events"):
            lines.append(f"  {camel(struct.name)}: {{")
            for field in struct.fields:
                if found := column(api, field.type):
                    at = api.layouts[TARGET][struct.name].offsets[field.name]
                    lines.append(f'    {camel(field.name)}: {{ at: {at}, type: "{found[0]}", width: {found[1]} }},')
            lines.append("  },")
    return [*lines, "} as const;"]


def emit_glue(api: Api) -> list[str]:
    headers = sorted({s.header for s in api.structs.values()} | {f.header for f in api.functions.values()})
    lines = ["/* clang-format off */", *(f'#include "foothold/{header}"' for header in headers), "", "#ifdef __wasm__"]
    lines += [
        "",
        "/* Taking the address of an import gives it a place in the table of functions. */",
        "#define CALLBACK(name, pointer) \\",
        '    __attribute__((import_module("host"), import_name(#name))) __typeof__(*(pointer)) host_##name; \\',
        '    __attribute__((export_name("pointer_to_" #name))) void *pointer_to_##name(void) { return host_##name; }',
        "",
    ]
    in_place = {f"{s.name}_{f.name}": f"(({s.name} *)0)->{f.name}" for s in api.structs.values() for f in s.fields}
    lines += [f"CALLBACK({name}, {in_place.get(name, f'({name})0')})" for name in api.callbacks]
    lines += ["", '#define SAME(a, b) _Static_assert((a) == (b), "stale: run scripts/generate-bindings");', ""]
    lines += [f"SAME({value.name}, {value.value})" for enum in api.enums.values() for value in enum.values]
    for name, layout in api.layouts[TARGET].items():
        lines.append(f"SAME(sizeof({name}), {layout.size})")
        lines += [f"SAME(offsetof({name}, {field}), {at})" for field, at in layout.offsets.items()]
    return [*lines, "", "#endif"]
