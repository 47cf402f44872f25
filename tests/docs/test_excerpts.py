"""The code that the manual shows is code that tests build."""

import re
import textwrap

import pytest
from manual import MARKER, ROOT, blocks, each_page, prose, read, without_comments

PROTOTYPE = re.compile(r"(?!return\b)(\w+[\s*]+)+\w+\([\w\s,*\[\]()]*\);")


def is_excerpt(excerpt, source):
    wanted, lines = textwrap.dedent(excerpt).splitlines(), source.splitlines()
    windows = ("\n".join(lines[start : start + len(wanted)]) + "\n" for start in range(len(lines)))
    return any(wanted) and any(textwrap.dedent(window).splitlines() == wanted for window in windows)


def is_list_of_signatures(c_text):
    """test_names.py checks their names."""
    return not PROTOTYPE.sub("", without_comments(c_text)).strip()


def is_built_by_tests(path):
    top, *rest = path.relative_to(ROOT).parts
    if top == "examples":
        lists = ROOT / top / rest[0] / "CMakeLists.txt"
        return (
            lists.exists()
            and re.search(r"\b(weft_add_example|weft_add_process_test|add_test)\(", read(lists)) is not None
        )
    return top in ("tests", "schema", "runtime", "bench") or path.parent == ROOT / "codegen/weft/project"


@each_page
def test_a_marked_block_is_an_excerpt_of_a_file_that_tests_build(page):
    faults = []
    for block in filter(lambda block: block.source, blocks(read(page))):
        path = ROOT / block.source
        if not path.is_file():
            faults.append(f"line {block.line}: there is no {block.source}")
        elif not is_built_by_tests(path):
            faults.append(f"line {block.line}: no test builds {block.source}")
        elif not is_excerpt(block.text, read(path)):
            faults.append(f"line {block.line}: differs from {block.source}")
    assert not faults, "\n".join(faults)


@each_page
def test_every_marker_has_a_block(page):
    assert MARKER.findall(prose(read(page))) == []


@each_page
def test_c_and_yaml_say_where_they_are_from(page):
    unmarked = [
        block.line
        for block in blocks(read(page))
        if block.language in ("c", "cpp", "c++", "yaml", "yml", "")
        and not block.source
        and not (block.language == "c" and is_list_of_signatures(block.text))
    ]
    assert not unmarked, f"the blocks at lines {unmarked} need `<!-- from: path -->`, or another language"


@pytest.mark.parametrize(
    ("excerpt", "expected"),
    [
        ("if (a)\n    b();\n", True),
        ("b();\n", True),
        ("if (a)\nb();\n", False),
        ("if (a)\nc();\n", False),
        ("b(\n", False),
        ("\n", False),
    ],
)
def test_an_excerpt_is_whole_lines_that_differ_only_in_common_indentation(excerpt, expected):
    assert is_excerpt(excerpt, "{\n    if (a)\n        b();\n\n    c();\n}\n") == expected


@pytest.mark.parametrize(
    ("c_text", "expected"),
    [
        ("bool f(World *, int n); /* why */\nconst char *g(void (*visit)(int),\n  char text[4]);", True),
        ("f(world, 1);", False),
        ("int n = f(world);", False),
        ("return f(world);", False),
    ],
)
def test_a_call_is_no_signature(c_text, expected):
    assert is_list_of_signatures(c_text) == expected
