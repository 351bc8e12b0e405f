"""The public headers stand alone, and hold only what a foreign-function interface can bind."""

import re
import unittest

from project import HEADERS, ROOT, STRICT, code_of, compiler_errors

NOT_FOR_BINDINGS = re.compile(r"#ifndef FH_FOR_BINDINGS\n.*?#endif", re.DOTALL)
UNBINDABLE = {
    "a macro with parameters": r"#define \w+\(",
    "a function with a body": r"\b(inline|static)\b",
    "a union": r"\bunion\b",
    "a bit-field": r"\w\s*:\s*\d+\s*[;,]",
    "a variadic function": r"\.\.\.",
    "an array with no length": r"\[\s*\]",
    "a type whose size varies with the platform": r"\b(long|wchar_t)\b",
    "a variable": r'\bextern (?!"C")',
    "a function without FH_API": r"(?m)^(?!FH_API|typedef|#|\s).*\bfh_\w+\(",
    "a macro without the prefix": r"#define (?!FH_|FOOTHOLD_)",
    "a type without the prefix": r"\b(struct|enum) (?!fh_)",
}


class Headers(unittest.TestCase):
    def test_each_compiles_alone_as_c99(self) -> None:
        self.assertGreater(len(HEADERS), 5)
        self.assertEqual(
            "", compiler_errors("-std=c99", *STRICT, f"-I{ROOT}/include", "-fsyntax-only", "-xc", *HEADERS)
        )

    def test_foothold_h_brings_in_all_the_others(self) -> None:
        included = re.findall(r'#include "foothold/(.*)"', code_of(ROOT / "include" / "foothold" / "foothold.h"))
        self.assertEqual({header.name for header in HEADERS}, {"foothold.h", *included})

    def test_all_of_it_can_be_bound(self) -> None:
        for header in HEADERS:
            for what, pattern in UNBINDABLE.items():
                with self.subTest(f"{header.name} has {what}"):
                    self.assertIsNone(re.search(pattern, NOT_FOR_BINDINGS.sub("", code_of(header))))

    def test_the_layout_guard_counts_every_struct(self) -> None:
        whole = ROOT / "include" / "foothold" / "foothold.h"
        structs = [name for header in HEADERS for name in re.findall(r"\bstruct (fh_\w+) \{", code_of(header))]
        counted = re.findall(r"sizeof\((\w+)\)", code_of(whole))
        self.assertCountEqual(structs, counted, "FH_STRUCT_BYTES must name each struct once")

    def test_each_function_has_c_linkage(self) -> None:
        for header in HEADERS:
            with self.subTest(header.name):
                self.assertNotRegex(code_of(header).partition('extern "C" {')[0], r"(?m)^FH_API")


if __name__ == "__main__":
    unittest.main()
