"""Puts together the description that every emitter starts from."""

from bindings.api import Api
from bindings.clang import INCLUDE
from bindings.headers import read_declarations
from bindings.measure import TARGETS, measure_constants, measure_layouts, measure_struct_bytes
from bindings.table import read_settings


def describe() -> Api:
    declared = read_declarations(INCLUDE)
    structs = list(declared.structs.values())
    return Api(
        **vars(declared),
        constants=measure_constants(INCLUDE),
        layouts={target: measure_layouts(INCLUDE, target, structs) for target in TARGETS},
        struct_bytes={target: measure_struct_bytes(INCLUDE, target) for target in TARGETS},
        groups=read_settings(declared),
    )
