"""The description of an API, from headers that the tests write."""

import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

from bindings.api import Array, Layout, Member, Named, Pointer, Scalar
from bindings.clang import BindingError
from bindings.headers import read_declarations
from bindings.measure import measure_constants, measure_layouts

HEADER = r"""
#ifndef TOY_H
#define TOY_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FH_SMALL 0.1F /* m */
/* All of them. */
#define FH_EVERY 0xFFFFFFFFFFFFFFFFULL
#define FH_WIDTH ((unsigned)sizeof(void *))

typedef struct fh_owner fh_owner;

/* ---- Toys ---- */

typedef enum fh_hue { FH_HUE_DARK_RED = 0, FH_HUE_DARK = 1 << 3 } fh_hue;

/* A toy, où 1 < 2,
 * with \markup and <b>. */
typedef struct fh_toy {
    bool on; /* After. */
    /* Before. */
    const char *name;
    double grid[2][3];
    fh_hue (*paint)(const fh_owner *owner, size_t count);
} fh_toy;

int fh_make(const fh_toy *toy, fh_owner **owner);
static inline int fh_helper(void) { return 0; }
#endif
"""


class Description(unittest.TestCase):
    def include(self, text: str) -> Path:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "foothold").mkdir()
        (folder / "foothold" / "toy.h").write_text(text, encoding="utf-8")
        return folder

    def test_declarations_have_their_types_and_comments(self) -> None:
        declared = read_declarations(self.include(HEADER))
        toy, hue, owner = declared.structs["fh_toy"], declared.enums["fh_hue"], Named("opaque", "fh_owner")
        self.assertEqual(("toy.h", r"A toy, où 1 < 2, with \markup and <b>."), (toy.header, toy.doc))
        fields = (
            Member("on", Scalar("bool"), "After."),
            Member("name", Pointer(Scalar("char"), True), "Before."),
            Member("grid", Array(Array(Scalar("f64"), 3), 2)),
            Member("paint", Named("callback", "fh_toy_paint")),
        )
        self.assertEqual(fields, toy.fields)
        self.assertEqual(("", "FH_HUE_", [0, 8]), (hue.doc, hue.prefix, [value.value for value in hue.values]))
        parameters = (Member("owner", Pointer(owner, True)), Member("count", Scalar("size")))
        self.assertEqual(parameters, declared.callbacks["fh_toy_paint"].parameters)
        self.assertEqual(["fh_make"], list(declared.functions))
        self.assertEqual(Pointer(Pointer(owner, False), False), declared.functions["fh_make"].parameters[1].type)

    def test_each_target_has_its_own_layout(self) -> None:
        include = self.include(HEADER)
        structs = list(read_declarations(include).structs.values())
        narrow, wide = (measure_layouts(include, target, structs)["fh_toy"] for target in ("wasm32", "win-x64"))
        self.assertEqual(Layout(64, 8, {"on": 0, "name": 4, "grid": 8, "paint": 56}), narrow)
        self.assertEqual(Layout(72, 8, {"on": 0, "name": 8, "grid": 16, "paint": 64}), wide)

    def test_constants_are_exact_and_portable(self) -> None:
        found = {name: (c.value, c.doc) for name, c in measure_constants(self.include(HEADER)).items()}
        self.assertEqual({"FH_SMALL": (13421773 / 2**27, "m"), "FH_EVERY": (2**64 - 1, "All of them.")}, found)

    def test_what_a_binding_cannot_hold_is_named(self) -> None:
        for text, message in [
            ("typedef struct fh_odd { long size; } fh_odd;", "fh_odd.size"),
            ("typedef enum fh_odd { FH_ODD_ONE } fh_odd;", "FH_ODD_ONE"),
        ]:
            with self.subTest(text), self.assertRaisesRegex(BindingError, message):
                read_declarations(self.include(text))


if __name__ == "__main__":
    unittest.main()
