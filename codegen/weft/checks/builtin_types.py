"""The field types that need no declaration."""

from weft.model import Scalar
from weft.syntax.numbers import parse_number

_SIZED = [
    *(Scalar(f"I{bits}", f"int{bits}_t", bits // 8) for bits in (8, 16, 32, 64)),
    *(Scalar(f"U{bits}", f"uint{bits}_t", bits // 8) for bits in (8, 16, 32, 64)),
    Scalar("F32", "float", 4),
    Scalar("F64", "double", 8),
    Scalar("BOOL", "bool", 1),
    Scalar("CHAR", "char", 1),
    Scalar("ENTITY", "WeftEntity", 8),
]
TIMER = Scalar("U64", "WeftTimer", 8)
_C_SPELLINGS = {
    "signed char": "i8",
    "unsigned char": "u8",
    "short": "i16",
    "unsigned short": "u16",
    "int": "i32",
    "unsigned": "u32",
    "unsigned int": "u32",
    "long long": "i64",
    "unsigned long long": "u64",
}

SCALARS = {scalar.kind.lower(): scalar for scalar in _SIZED}
SCALARS |= {scalar.c_type: scalar for scalar in _SIZED}
SCALARS |= {spelling: SCALARS[name] for spelling, name in _C_SPELLINGS.items()}
SCALARS[TIMER.c_type] = TIMER

# What people try, and what to write instead.
CURES = {
    **dict.fromkeys(
        ("long", "ssize_t", "ptrdiff_t", "intptr_t"), "its size differs between platforms: use i64"
    ),
    **dict.fromkeys(
        ("unsigned long", "size_t", "uintptr_t", "usize"),
        "its size differs between platforms: use u64",
    ),
    **dict.fromkeys(
        ("string", "str", "text"),
        "give its size in bytes: string(32); for any length, declare a component as {list: char}",
    ),
}


def cure_for_default(text: str) -> str:
    """What to write for `f32 = 1` or `5` in a type's place. Empty for any other text."""
    type_, equals, default = (part.strip() for part in text.rpartition("="))
    if not equals:
        if default in ("true", "false"):
            type_ = "bool"
        elif parse_number(default) is None or default.isalpha():  # a type may be named Inf
            return ""
        else:
            type_ = "f32" if "." in default else "i32"
    if "[" in type_:
        type_ = f'"{type_}"'
    return f"write {{type: {type_}, default: {default}}}"
