"""Words that C, C++, common headers and Weft itself have taken."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NAMES = _words("World Entity System Listener Commands Snapshot Phase Component Components")

ROW_MEMBERS = _words("entity dt world commands count entities args")

KEYWORDS = _words("""
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict
    return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using
    virtual void volatile wchar_t while xor xor_eq
""")

# Macros without parameters. Those with them, like min and max, leave a member alone.
_MACROS = _words("""
    errno stdin stdout stderr complex imaginary noreturn math_errhandling environ
    linux unix i386 mips sparc sun
    st_atime st_ctime st_mtime sa_handler sa_sigaction si_pid si_uid si_addr si_status si_value
    h_addr h_errno s_addr s_host s_net s_imp s_impno s_lh s6_addr d_fileno sched_priority
    near far pascal cdecl small hyper interface uuid_t exception_code exception_info abnormal_termination
    _cdecl _stdcall _fastcall _thiscall _pascal _inline _environ _timezone _daylight _tzname
    I NULL EOF BUFSIZ NAN INFINITY HUGE HUGE_VAL HUGE_VALF NDEBUG DEBUG PI DOMAIN OVERFLOW UNDERFLOW
    EDOM ERANGE EILSEQ EINVAL ENOMEM ENOENT EIO EPERM EBUSY EINTR EAGAIN CHAR_BIT
    TRUE FALSE IN OUT OPTIONAL CONST VOID NEAR FAR PASCAL CDECL CALLBACK WINAPI WIN32 WIN64 WINNT
    ERROR NO_ERROR DELETE IGNORE INFINITE ABSOLUTE RELATIVE TRANSPARENT OPAQUE ALTERNATE WINDING
    DIFFERENCE STRICT PURE THIS MAX_PATH UNICODE
    M_PI M_E RAND_MAX PATH_MAX NAME_MAX SEEK_SET SEEK_CUR SEEK_END EXIT_SUCCESS EXIT_FAILURE
""")

# The limits of the standard headers, and type names, which a member would hide in C++.
_FAMILIES = re.compile(
    r"(U?INT((_FAST|_LEAST)?\d+|PTR|MAX)?|[SU]?CHAR|U?SHRT|U?L?LONG|S?SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)"
    r"_(MIN|MAX|WIDTH)"
    r"|(FLT|L?DBL)_(MIN|MAX|EPSILON|DIG|TRUE_MIN|MANT_DIG|(MIN|MAX)(_10)?_EXP)"
    r"|(u?int(8|16|32|64|ptr|max)|size|ptrdiff)_t"
    r"|(chx|cmb|edt|lst|psh|rad|stc)([1-9]|1[0-6])|(frm|grp|ico|rct)[1-4]|scr[1-8]|ctl1"  # windows.h
    r"|Weft[A-Z]\w*|WEFT_\w+"
)


def is_taken(word: str) -> bool:
    """True if a struct member cannot safely have this name."""
    return word in KEYWORDS or word in _MACROS or _FAMILIES.fullmatch(word) is not None
