"""Reads the declarations and their comments from clang's syntax tree."""

import json
import re
from pathlib import Path
from typing import Any

from bindings.api import (
    Array,
    Declarations,
    Enum,
    Enumerator,
    Function,
    Member,
    Named,
    Pointer,
    Scalar,
    ScalarName,
    Struct,
    Type,
)
from bindings.clang import BindingError, include_all, run_clang

Node = dict[str, Any]

SCALARS: dict[str, ScalarName] = {
    "void": "void",
    "_Bool": "bool",
    "bool": "bool",
    "char": "char",
    "uint8_t": "u8",
    "uint16_t": "u16",
    "uint32_t": "u32",
    "uint64_t": "u64",
    "int": "i32",
    "int32_t": "i32",
    "int64_t": "i64",
    "float": "f32",
    "double": "f64",
    "size_t": "size",
}
LINE_MARKER = re.compile(rb'^# \d+ "(.*)"', re.MULTILINE)
FUNCTION_POINTER = re.compile(r"(.*?) ?\(\*\)\((.*)\)")


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") == kind]


class Reader:
    def __init__(self, source: str) -> None:
        self.source = source.encode()
        self.named: dict[str, Type] = {}
        self.enums: dict[str, Enum] = {}
        self.structs: dict[str, Struct] = {}
        self.callbacks: dict[str, Function] = {}
        self.functions: dict[str, Function] = {}

    def header_of(self, node: Node) -> str:
        return Path(LINE_MARKER.findall(self.source, 0, node["loc"]["offset"])[-1].decode()).name

    def doc_of(self, node: Node) -> str:
        """Taken from the source, since the tree splits a comment wherever it looks like markup."""
        for comment in children(node, "FullComment"):
            start = self.source.rindex(b"/*", 0, comment["range"]["begin"]["offset"] + 1) + 2
            lines = self.source[start : self.source.index(b"*/", start)].decode().splitlines()
            text = " ".join(" ".join(line.strip().removeprefix("*") for line in lines).split())
            return "" if text.startswith("----") else text
        return ""

    def type_of(self, spelling: str, owner: str) -> Type:
        spelling = spelling.strip().removesuffix("const").strip()
        if array := re.fullmatch(r"([^[]*)\[(\d+)\](.*)", spelling):
            return Array(self.type_of(array[1] + array[3], owner), int(array[2]))
        if spelling.endswith("*"):
            target = spelling[:-1].strip()
            const = target.endswith("const") if "*" in target else target.startswith("const ")
            return Pointer(self.type_of(target, owner), const)
        name = spelling.removeprefix("const ").removeprefix("struct ")
        if name in SCALARS:
            return Scalar(SCALARS[name])
        if name not in self.named:
            raise BindingError(f"{owner}: a binding cannot hold the type '{spelling}'")
        return self.named[name]

    def add_callback(self, name: str, node: Node, signature: re.Match[str]) -> Named:
        # The tree keeps no names for the parameters of a function pointer.
        text = self.source[node["loc"]["offset"] : node["range"]["end"]["offset"]].decode()
        names = re.findall(r"(\w+)\s*(?:,|$)", text[text.index("(") + 1 :])
        types = [] if signature[2] == "void" else signature[2].split(",")
        parameters = tuple(Member(n, self.type_of(t, name)) for n, t in zip(names, types, strict=False))
        result = self.type_of(signature[1], name)
        self.callbacks[name] = Function(name, self.header_of(node), self.doc_of(node), result, parameters)
        return Named("callback", name)

    def member(self, node: Node, owner: str) -> Member:
        name, spelling = node["name"], node["type"]["qualType"]
        if signature := FUNCTION_POINTER.fullmatch(spelling):
            return Member(name, self.add_callback(f"{owner}_{name}", node, signature), self.doc_of(node))
        return Member(name, self.type_of(spelling, f"{owner}.{name}"), self.doc_of(node))

    def add_struct(self, name: str, node: Node) -> None:
        self.named[name] = Named("struct", name)
        fields = tuple(self.member(field, name) for field in children(node, "FieldDecl"))
        self.structs[name] = Struct(name, self.header_of(node), self.doc_of(node), fields)

    def add_enum(self, name: str, node: Node) -> None:
        values: list[Enumerator] = []
        for constant in children(node, "EnumConstantDecl"):
            given = children(constant, "ConstantExpr")
            if not given:
                raise BindingError(f"{constant['name']}: give it a number, which later releases must keep")
            values.append(Enumerator(constant["name"], int(given[0]["value"]), self.doc_of(constant)))
        self.named[name] = Named("enum", name)
        self.enums[name] = Enum(name, self.header_of(node), self.doc_of(node), tuple(values))

    def add_function(self, name: str, node: Node) -> None:
        result = self.type_of(node["type"]["qualType"].split("(")[0], name)
        parameters = tuple(self.member(parameter, name) for parameter in children(node, "ParmVarDecl"))
        self.functions[name] = Function(name, self.header_of(node), self.doc_of(node), result, parameters)

    def add(self, node: Node) -> None:
        name, kind = node["name"], node["kind"]
        if kind == "RecordDecl" and node["tagUsed"] == "struct":
            if node.get("completeDefinition"):
                self.add_struct(name, node)
            else:
                self.named.setdefault(name, Named("opaque", name))
        elif kind == "EnumDecl":
            self.add_enum(name, node)
        elif kind == "FunctionDecl" and node.get("storageClass") != "static":
            self.add_function(name, node)
        elif kind == "TypedefDecl" and name not in self.named:
            spelling = node["type"]["qualType"]
            signature = FUNCTION_POINTER.fullmatch(spelling)
            self.named[name] = self.add_callback(name, node, signature) if signature else self.type_of(spelling, name)


def read_declarations(include: Path) -> Declarations:
    # As one preprocessed text, every offset in the tree counts from the same start.
    source = run_clang(include_all(include), include, "-ffreestanding", "-E", "-C")
    tree = json.loads(run_clang(source, include, "-fsyntax-only", "-fparse-all-comments", "-Xclang", "-ast-dump=json"))
    reader = Reader(source)
    for node in tree["inner"]:
        if node.get("name", "").startswith("fh_"):
            reader.add(node)
    opaques = tuple(name for name, type in reader.named.items() if type == Named("opaque", name))
    return Declarations(opaques, reader.enums, reader.structs, reader.callbacks, reader.functions)
