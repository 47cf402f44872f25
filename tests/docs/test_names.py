"""The manual and the headers name the same things."""

import re
from functools import cache

import pytest
from manual import ROOT, blocks, each_page, prose, read, without_comments

from weft.cli import main
from weft.load import load_schema
from weft.model import Enum

REFERENCE = ROOT / "schema" / "reference.yaml"
API = ROOT / "docs" / "reference" / "api.md"
GENERATED = re.compile(r"\b(?:game_|GAME_|Game[A-Z])\w*")
RUNTIME = re.compile(r"\b(?:weft_|WEFT_|Weft[A-Z])\w*")
HELPER = re.compile(r"Game\w+?_[a-z]\w*|\w+_H")
FAMILY_FORMS = {
    "*_has",
    "*_count",
    "*_first",
    "*_listen",
    "*_each",
    "*_Row",
    "*_Span",
    "GAME_FAMILY_*",
    "GAME_COMPONENT_*",
}


def text_of(*patterns):
    return "\n".join(read(path) for pattern in patterns for path in ROOT.glob(pattern) if path.is_file())


def runtime_headers():
    return without_comments(text_of("runtime/include/weft/*.h"))


def public(names):
    return {name for name in names if not HELPER.fullmatch(name)}


@pytest.fixture(scope="module")
def header_of(tmp_path_factory):
    @cache
    def generate(schema):
        out = tmp_path_factory.mktemp("generated")
        assert main(["generate", str(schema), "--out", str(out)]) == 0
        return without_comments(read(out / f"{schema.stem}.weft.h"))

    return generate


def declarations(schema):
    """Each declared name, with the kinds whose entries in the manual cover it."""
    for column in schema.columns:
        yield column.name, {"tag" if column.kind == "group" else column.kind, "family"}
    yield from ((holder.value.name, {"list"}) for holder in schema.lists)
    yield from ((family.name, {"family"}) for family in schema.families[len(schema.columns) :])
    yield from ((type_.args.name, {"args"}) for type_ in schema.entity_types if type_.args)
    yield from ((type_.name, {"type"}) for type_ in schema.types)
    yield from ((singleton.value.name, {"singleton"}) for singleton in schema.singletons)
    yield from ((event.value.name, {"event"}) for event in schema.events)
    yield from ((index.name, {"place index" if index.cell else "key index"}) for index in schema.indexes)
    yield from ((table.value.name, {"prefab" if table.of_prefabs else "table"}) for table in schema.tables)
    yield from ((system.name, {"system"}) for system in schema.systems)
    yield from ((phase.name, {"phase"}) for phase in schema.phases)


def forms(identifier, schema):
    """What a name is an instance of: game_velocity_get and game_position_get share ("component", "*_get")."""
    found = {identifier}
    for name, kinds in declarations(schema):
        spelling = rf"^({name.type}|{name.function})(?=_|$)|(?<=_){name.upper}$"
        form, count = re.subn(spelling, "*", identifier)
        found |= {(kind, form) for kind in kinds if count and (kind != "family" or form in FAMILY_FORMS)}
    for enum in (type_ for type_ in schema.types if isinstance(type_, Enum)):
        found |= {"enum value" for value in enum.values if value.constant == identifier}
    found |= {"constant" for each in schema.constants if identifier == f"GAME_{each.name.upper}"}
    return found


def test_the_api_page_covers_every_generated_name(header_of):
    schema = load_schema(REFERENCE)
    covered = set().union(*(forms(name, schema) for name in set(GENERATED.findall(read(API)))))
    declared = public(GENERATED.findall(header_of(REFERENCE)))
    assert "game_world_create" in declared
    missing = sorted(name for name in declared if not forms(name, schema) & covered)
    assert not missing, " ".join(missing)


def test_the_api_page_covers_every_name_of_the_runtime():
    declared = public(RUNTIME.findall(runtime_headers()))
    assert "weft_uuid_new" in declared
    missing = sorted(declared - set(RUNTIME.findall(read(API))))
    assert not missing, " ".join(missing)


@each_page
def test_every_name_exists(page, header_of):
    markdown = read(page)
    schemas = [REFERENCE, ROOT / "tests" / "docs" / "illustrations.yaml"]
    for example in set(re.findall(r"\bexamples/[\w-]+", markdown)):
        schemas += (ROOT / example).glob("game.yaml")
    known = {name for schema in schemas for name in GENERATED.findall(header_of(schema))}

    sources = [
        runtime_headers(),
        text_of("CMakeLists.txt", "cmake/**/*.cmake", "scripts/*", "examples/*/CMakeLists.txt"),
    ]
    sources += [block.text for block in blocks(markdown) if block.source]
    if page.name == "architecture.md":
        sources.append(text_of("runtime/**/*.[ch]"))
    known |= set(re.findall(r"\w+", "\n".join(sources)))

    used = set(GENERATED.findall(markdown) + RUNTIME.findall(markdown))
    unknown = sorted(
        name
        for name in used - known
        if not (name.endswith("_") and any(each.startswith(name) for each in known))
    )
    assert not unknown, " ".join(unknown)


def signatures(text, before):
    """Each function's name, with its result type and its number of parameters."""
    pattern = rf"{before}((?:const )?\w+ \**)((?:game|weft)_\w+)\(((?:[^()]|\([^()]*\))*)\)"
    for result, name, parameters in re.findall(pattern, text, re.M):
        flat = re.sub(r"\([^()]*\)", "", parameters)
        yield name, (result, 0 if flat in ("", "void") else flat.count(",") + 1)


@each_page
def test_a_signature_has_the_headers_result_and_number_of_parameters(page, header_of):
    declared = dict(
        signatures(header_of(REFERENCE) + runtime_headers(), r"^(?:static inline |WEFT_INLINE )?")
    )
    markdown = read(page)
    lists = "".join(block.text for block in blocks(markdown) if block.language == "c" and not block.source)
    shown = [*signatures(prose(markdown), "`"), *signatures(re.sub(" +", " ", lists), "^")]
    wrong = [(name, shape, declared[name]) for name, shape in shown if declared.get(name, shape) != shape]
    assert not wrong
