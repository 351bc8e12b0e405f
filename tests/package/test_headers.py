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


def members_of(struct: str) -> list[str]:
    """Those of the structs in it too, as "walk.speed", but not pointers or the parts of vectors and ids."""
    api = "".join(code_of(header) for header in HEADERS if header.name != "math.h")
    body = re.search(rf"struct {struct} \{{(.*?)\}}", api, re.DOTALL)
    if not body or struct.endswith("_id"):
        return []
    return [
        member
        for kind, names in re.findall(r"(\w+) ([^;*]+);", body[1])
        for name in re.findall(r"\b[a-z]\w*", names)
        for member in [f"{name}.{inner}" for inner in members_of(kind)] or [name]
    ]


class Headers(unittest.TestCase):
    def test_each_compiles_alone_as_c99(self) -> None:
        self.assertGreater(len(HEADERS), 5)
        flags = ["-std=c99", *STRICT, f"-I{ROOT}/include", "-fsyntax-only", "-xc", "-"]
        for header in HEADERS:
            self.assertEqual("", compiler_errors(*flags, source=f"#include <foothold/{header.name}>\n"))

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

    def test_every_setting_and_input_has_a_row(self) -> None:
        rows = "".join(code_of(table) for table in (ROOT / "src" / "lib").glob("*/*fields.c"))
        described = set(re.findall(r"\{(?:SETTING|INPUT)\(([\w.]+)", rows))
        for struct in ("fh_character_settings", "fh_collider_settings", "fh_character_input"):
            members = {member.removeprefix("mover.") for member in members_of(struct)}
            self.assertGreater(len(members), 8)
            self.assertEqual(set(), members - described)

    def test_each_function_has_c_linkage(self) -> None:
        for header in HEADERS:
            with self.subTest(header.name):
                self.assertNotRegex(code_of(header).partition('extern "C" {')[0], r"(?m)^FH_API")


if __name__ == "__main__":
    unittest.main()
