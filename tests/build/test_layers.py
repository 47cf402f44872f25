"""The runtime's folders are layers that each use only those before them, and the core names no feature."""

import re
from collections import Counter
from graphlib import TopologicalSorter

import pytest
from user_project import CHECKOUT

SRC = CHECKOUT / "runtime/src"
INCLUDE = CHECKOUT / "runtime/include"
LAYERS = [
    "base",
    "value",
    "storage",
    "world",
    "schedule",
    "manager",
    "state",
    "modules",
    "reflect",
    "extension",
    "validate",
    "inspector",
]
MODULE_LIST = INCLUDE / "weft/internal/module_list.h"
MODULES = re.findall(r"^ +X\(\w+, *(\w+),", MODULE_LIST.read_text(), re.MULTILINE)
# The other modules that each one needs.
NEEDS = {
    "changes": {"lists"},
    "commands": {"events", "links", "lists", "timers"},
    "copies": {"links", "lists", "relations", "uuids"},
    "links": {"relations"},
    "ordering": {"relations"},
    "scenes": {"timers", "copies", "links", "lists", "relations", "uuids"},
    "sessions": {"events", "tables"},
    "replication": {"events", "links", "lists", "places", "relations", "sessions", "tables", "timers"},
    "tables": {"copies", "events", "links", "relations", "scenes", "timers"},
    "threads": {"commands", "events", "ordering", "relations"},
    "timers": {"events", "links", "relations"},
    "via": {"links", "relations"},
}
# The modules whose word the core may use, and what it means by it.
CORE_WORDS = {
    "links": "operations on a column that a module owns, and symbolic links",
    "states": "the state of a world",
    "lists": "a kind of field",
    "keys": "of a hash table, or of a map in text",
    "locals": "what is no part of the state",
    "copies": "an operation of modules, and the plain verb",
    "tables": "a hash table, and the keys behind a kind of field",
    "threads": "the platform's",
}

SOURCES = sorted(SRC.rglob("*.[ch]"))
INTERNAL = sorted((INCLUDE / "weft/internal").rglob("*.h"))


def code_of(path):
    return re.sub(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"', " ", path.read_text(), flags=re.DOTALL)


def includes_of(path):
    text = path.read_text()
    return [SRC / name for name in re.findall(r'#include "(.*)"', text)] + [
        INCLUDE / name for name in re.findall(r"#include <(weft/.*)>", text)
    ]


def place_of(path):
    """Its layer and its module. The headers that generated code includes are below all layers."""
    if path.is_relative_to(INCLUDE):
        return ("modules", path.stem) if path.parent.name == "modules" else ("base", None)
    layer, folder, *_ = path.relative_to(SRC).parts
    return layer, folder if layer == "modules" else None


CORE = [
    path
    for path in SOURCES + INTERNAL
    if LAYERS.index(place_of(path)[0]) < LAYERS.index("modules")
    and path not in (MODULE_LIST, MODULE_LIST.with_name("ids.h"))
]


def may_use(user, used):
    (layer, module), (other_layer, other_module) = place_of(user), place_of(used)
    if module and other_module:
        return other_module in {module} | NEEDS.get(module, set())
    return LAYERS.index(other_layer) <= LAYERS.index(layer)


def test_the_folders_are_the_layers_and_the_listed_modules():
    assert {path.name for path in SRC.iterdir()} == set(LAYERS)
    assert {path.name for path in (SRC / "modules").iterdir()} == set(MODULES) - set(LAYERS)


def test_includes_point_one_way():
    wrong = [
        (user, used) for user in SOURCES + INTERNAL for used in includes_of(user) if not may_use(user, used)
    ]
    assert not wrong


def test_calls_point_one_way():
    defined = {
        name: path
        for path in SOURCES
        if path.suffix == ".c"
        for name in re.findall(
            r"^(?!static)\w.*?\b(weft_\w+)(?:\([^;{]*\)\n\{| = )", code_of(path), re.MULTILINE
        )
    }
    assert defined["weft_spawn"] == SRC / "world/entity.c"
    wrong = [
        (user, name)
        for user in SOURCES
        for name in set(re.findall(r"\bweft_\w+", code_of(user))) & defined.keys()
        if not may_use(user, defined[name])
    ]
    assert not wrong


def test_includes_form_no_cycle():
    """A header and its source file count as one."""
    graph = {}
    for path in SOURCES + INTERNAL:
        unit = path.with_suffix("")
        graph.setdefault(unit, set()).update({used.with_suffix("") for used in includes_of(path)} - {unit})
    TopologicalSorter(graph).prepare()
    TopologicalSorter(NEEDS).prepare()


def words_of(path):
    """Those of its names: `WeftLinkList` and `weft_link_list` both give weft, link and list."""
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", code_of(path))}


@pytest.mark.parametrize("module", MODULES)
def test_the_core_names_no_module(module):
    singular = re.sub(r"(?<=ch)es$|s$|(?<=order)ing$", "", re.sub("ies$", "y", module))
    assert [path for path in CORE if f"WEFT_MODULE_{module.upper()}" in code_of(path)] == []
    users = {path.name for path in CORE if {module, singular} & words_of(path)}
    if module in CORE_WORDS:
        assert users, "the core no longer needs this exception"
    else:
        assert users == set()


def test_no_two_types_have_one_name():
    """Such types cannot meet in one file, and a debugger confuses them."""
    names = Counter(
        name
        for path in (CHECKOUT / "runtime").rglob("*.[ch]")
        for name in re.findall(r"\b(?:struct|union|enum) (Weft\w+) \{", code_of(path))
    )
    assert names["WeftManager"] == 1
    assert [name for name, count in names.items() if count > 1] == []
