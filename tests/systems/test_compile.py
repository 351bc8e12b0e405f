"""Every source compiles for Windows and macOS, with the flags of the Linux build. scripts/check-systems runs this.

The system's headers are the target's own. Those of the libraries are Debian's, and nothing is linked.
"""

import json
import os
import re
import shlex
import subprocess
import sysconfig
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OUT = Path(os.environ["FOOTHOLD_SYSTEMS"])
ZIG = str(OUT / "zig" / "bin" / "zig")


def sources(folder: str) -> list[Path]:
    return sorted(path for path in (ROOT / folder).rglob("*") if path.suffix in (".c", ".cpp"))


def flags_by_source() -> dict[Path, list[str]]:
    entries = json.loads((OUT / "linux" / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): shlex.split(entry["command"]) for entry in entries}
    return {path: words[1 : words.index("-o")] for path, words in commands.items()}


def errors_of(command: list[str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return f"{shlex.join(command)}\n{done.stderr}" if done.returncode else ""


class Compile(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # Debian keeps a few of SDL's headers apart, and has configured one of them for Linux.
        (self.scratch / "SDL2").mkdir()
        for header in (Path("/usr/include") / sysconfig.get_config_var("MULTIARCH") / "SDL2").iterdir():
            text = re.sub(r"#define HAVE_(ALLOCA|MALLOC|IMMINTRIN)_H 1", "", header.read_text())
            (self.scratch / "SDL2" / header.name).write_text(text)

    def expect_no_errors(self, commands: list[list[str]]) -> None:
        self.assertGreater(len(commands), 20)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            errors = "".join(pool.map(errors_of, commands))
        self.assertFalse(errors, errors)

    def compile_all(self, paths: list[Path], c: list[str], cpp: list[str], *more: str) -> None:
        flags = flags_by_source()
        # Last of all, so that it gives only the libraries. The C library's headers there fail for another system.
        headers = ["-isystem", str(self.scratch), "-isystem", str(self.scratch / "SDL2"), "-idirafter", "/usr/include"]
        self.expect_no_errors(
            [
                [*(c if path.suffix == ".c" else cpp), *flags[path], *headers, *more, "-O0", "-g0", "-c", str(path)]
                + ["-o", str(self.scratch / f"{number}.o")]
                for number, path in enumerate(paths)
            ]
        )

    def test_the_tool_for_windows(self) -> None:
        c, cpp = ["x86_64-w64-mingw32-gcc-posix"], ["x86_64-w64-mingw32-g++-posix"]
        # CompileOptions.cmake turns that warning off too.
        flags = ["-Wno-float-conversion", "-isystem", str(OUT / "iconv" / "Library" / "include")]
        self.compile_all(sources("src/tool"), c, cpp, *flags)

    def test_everything_for_macos(self) -> None:
        # The Linux build has a flag that only gcc uses, and zig adds a sanitizer of its own accord.
        flags = ["-target", "aarch64-macos", "-Wno-unused-command-line-argument", "-fno-sanitize=undefined"]
        self.compile_all(sources("src"), [ZIG, "cc"], [ZIG, "c++"], *flags)

    def test_the_library_with_clang_cl(self) -> None:
        # Microsoft's headers are not free to fetch, so wasi-libc's plain declarations stand in, less their own system.
        libc = ["/imsvc/usr/include/wasm32-wasi", "/clang:-ffreestanding", "/FIstddef.h"]
        libc += ["/D__DEFINED_size_t", "/D__DEFINED_wchar_t", "/D__wasi_api_h"]
        compiler = ["clang", "--driver-mode=cl", "--target=x86_64-pc-windows-msvc", "/std:c11", "/W4", "/WX", *libc]
        compiler += [f"/I{ROOT}/include", f"/I{ROOT}/src/lib"]
        self.expect_no_errors(
            [
                [*compiler, "/c", f"/Fo{self.scratch}/{number}.obj", "--", str(path)]
                for number, path in enumerate(sources("src/lib"))
            ]
        )
