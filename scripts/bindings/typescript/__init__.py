"""The low level of the npm package."""

from bindings.api import Api
from bindings.typescript.codecs import emit_codecs
from bindings.typescript.declarations import emit_constants, emit_types
from bindings.typescript.fields import emit_fields
from bindings.typescript.wasm import emit_exports, emit_glue, emit_layouts

BANNER = "/* Written by scripts/generate-bindings from the public headers and the field table. Do not edit. */\n"


def emit(api: Api) -> dict[str, str]:
    files = {
        "src/generated/types.ts": emit_types(api),
        "src/generated/constants.ts": emit_constants(api),
        "src/generated/codecs.ts": emit_codecs(api),
        "src/generated/exports.ts": emit_exports(api),
        "src/generated/layouts.ts": emit_layouts(api),
        "src/generated/fields.ts": emit_fields(api),
        "wasm/glue.c": emit_glue(api),
    }
    return {f"bindings/js/{path}": BANNER + "\n".join(lines).rstrip() + "\n" for path, lines in files.items()}
