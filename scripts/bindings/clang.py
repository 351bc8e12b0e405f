"""Runs clang on the public headers."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include"


class BindingError(Exception):
    """The API cannot be read, or has something that a binding cannot express."""


def public_headers(include: Path) -> list[Path]:
    return sorted((include / "foothold").glob("*.h"))


def include_all(include: Path) -> str:
    return "".join(f'#include "foothold/{header.name}"\n' for header in public_headers(include))


def run_clang(source: str, include: Path, *options: str) -> str:
    command = ["clang", "-std=c11", "-DFH_FOR_BINDINGS", f"-I{include}", *options, "-xc", "-"]
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise BindingError(f"clang failed:\n{done.stderr}")
    return done.stdout
