"""The README and the manual agree with the code.

Each ```c block is compiled. One that defines a function or includes a header is a file; any other is the body of a
function, which may use the names in GIVEN. After a line `<!-- from PATH -->`, a block must be a part of that file.
"""

import re
import unittest

from project import HEADERS, ROOT, STRICT, code_of, compiler_errors

PAGES = [*ROOT.glob("README.md"), *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- from (\S+) -->\n+)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
IS_FILE = re.compile(r"^#include|^(?!for|if|while|switch)\w[^=;(\n]*\([^;{]*\) \{", re.MULTILINE)
GIVEN = """
#include <foothold/foothold.h>
#include <stdio.h>
#include <stdlib.h>
extern fh_world *world;
extern fh_character_id hero;
extern fh_mover_id mover;
extern fh_collider_id collider;
extern fh_shape_id shape;
extern fh_survey *survey;
extern float dt;
"""
LENIENT = ["-Wno-unused", "-Wno-unused-parameter"]
API = "".join(code_of(header) for header in HEADERS)


class Manual(unittest.TestCase):
    def test_its_code_compiles(self) -> None:
        compiled = 0
        for page in PAGES:
            text = page.read_text(encoding="utf-8")
            for block in BLOCK.finditer(text):
                origin, language, code = block.groups()
                line = text.count("\n", 0, block.start(3)) + 1
                with self.subTest(f"{page.name}:{line}"):
                    if origin:
                        self.assertIn(code, (ROOT / origin).read_text(encoding="utf-8"))
                    elif language == "c":
                        placed = f'#line {line} "{page}"\n{code}'
                        source = GIVEN + (placed if IS_FILE.search(code) else f"void example(void) {{\n{placed}}}\n")
                        flags = ["-std=c11", *STRICT, *LENIENT, f"-I{ROOT}/include", "-fsyntax-only", "-xc", "-"]
                        self.assertEqual("", compiler_errors(*flags, source=source))
                        compiled += 1
        self.assertGreater(compiled, 5)

    def test_the_sheet_has_every_function(self) -> None:
        functions = set(re.findall(r"^FH_API [^(]*\b(fh_\w+)\(", API, re.MULTILINE))
        listed = set(re.findall(r"\bfh_\w+", (ROOT / "docs" / "api.md").read_text(encoding="utf-8")))
        self.assertGreater(len(functions), 50)
        self.assertEqual([], sorted(functions - listed), "docs/api.md lacks these")

    def test_it_names_nothing_that_does_not_exist(self) -> None:
        name = re.compile(r"\b(?:fh|FH)_\w*[^\W_]\b")
        known = set(name.findall(API))
        for path in [*(ROOT / "src").rglob("*.[ch]")]:
            known.update(name.findall(code_of(path)))
        for page in PAGES:
            with self.subTest(page.name):
                self.assertEqual([], sorted(set(name.findall(page.read_text(encoding="utf-8"))) - known))


if __name__ == "__main__":
    unittest.main()
