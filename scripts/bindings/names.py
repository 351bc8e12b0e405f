"""C's names in the cases that other languages use."""


def words(name: str) -> list[str]:
    return name.lower().removeprefix("fh_").split("_")


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in words(name))


def camel(name: str) -> str:
    first, *rest = words(name)
    return first + "".join(word.capitalize() for word in rest)
