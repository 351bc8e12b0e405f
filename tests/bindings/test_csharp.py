"""The friendly level of the C# package covers the whole API, and is of this version."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "bindings" / "csharp"


def read(*paths: Path) -> str:
    return "".join(path.read_text(encoding="utf-8") for path in paths)


class Package(unittest.TestCase):
    def test_every_function_is_reached(self) -> None:
        declared = set(re.findall(r"static extern \S+ (fh_\w+)\(", read(PACKAGE / "Foothold/Generated/Native.cs")))
        callers = read(*PACKAGE.glob("Foothold/*.cs"), PACKAGE / "Foothold/Generated/Structs.cs")
        self.assertGreater(len(declared), 100)
        self.assertEqual(set(), declared - set(re.findall(r"Native\.(fh_\w+)\(", callers)))

    def test_it_has_the_librarys_version(self) -> None:
        (version,) = re.findall(r"project\(foothold VERSION (\S+)", read(ROOT / "CMakeLists.txt"))
        self.assertIn(f"<Version>{version}</Version>", read(PACKAGE / "Foothold/Foothold.csproj"))

    def test_its_assembly_is_not_the_native_librarys_file_on_windows(self) -> None:
        (name,) = re.findall(r"<AssemblyName>(.*)</", read(PACKAGE / "Foothold/Foothold.csproj"))
        (native,) = re.findall(r'Library = "(.*)"', read(PACKAGE / "Foothold/Generated/Native.cs"))
        self.assertNotEqual(native.lower(), name.lower())


if __name__ == "__main__":
    unittest.main()
