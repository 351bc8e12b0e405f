"""The low level of each language's binding. `describe` reads the C API, and each emitter writes it in one language."""
