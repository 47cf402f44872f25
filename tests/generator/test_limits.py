"""Each stated limit admits what it says, and refuses one more."""

import pytest

from weft.emit.initializers import initializer


def entries(section, count):
    return f"{section}:\n" + "".join(f"  N{i}:\n" for i in range(count))


def nested_types(depth, order):
    lines = [
        "  T1: {fields: {x: u8}}\n",
        *(f"  T{i + 1}: {{fields: {{x: T{i}}}}}\n" for i in range(1, depth)),
    ]
    return "types:\n" + "".join(lines[::order])


@pytest.mark.parametrize(("section", "held"), [("components", "columns"), ("systems", "systems")])
def test_a_section_holds_4096_entries(load, refusal, section, held):
    assert len(getattr(load(entries(section, 4096)), held)) == 4096
    expected = f"game.yaml:4098:3: error: a schema may have at most 4096 {section}"
    assert str(refusal(entries(section, 4097))).startswith(expected)


@pytest.mark.parametrize("order", [1, -1], ids=["inner first", "outer first"])
def test_types_nest_32_deep(load, refusal, order):
    assert len(load(nested_types(32, order)).types) == 32
    for depth in 33, 2000:
        assert "nests types more than 32 deep" in str(refusal(nested_types(depth, order)))


@pytest.mark.parametrize("order", [1, -1], ids=["inner first", "outer first"])
def test_components_as_fields_nest_32_deep(load, refusal, order):
    def held_by_an_event(depth):
        components = nested_types(depth, order).replace("types", "components")
        return f"{components}events: {{E: {{fields: {{x: T{depth}}}}}}}"

    assert len(load(held_by_an_event(32)).columns) == 32
    for depth in 33, 2000:
        assert "nests types more than 32 deep" in str(refusal(held_by_an_event(depth)))


def test_a_schema_and_its_imports_may_fill_8_megabytes(write, load, refusal):
    root = "imports: big.yaml\n"
    write(b"#" * ((8 << 20) - len(root)), "big.yaml")
    assert len(load(root).sources) == 2
    assert "game.yaml:1:10: error: the schema, with its imports, is over 8 MB" in str(refusal(root + "\n"))


def test_aliases_cannot_multiply_without_bound(refusal):
    levels = "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 10}]\n" for i in range(12))
    assert "aliases expand to more than 8 MB" in str(refusal("a0: &a0 x\n" + levels))


def test_deep_yaml_is_refused_rather_than_overflowing_the_stack(refusal):
    assert "nested more than 100 deep" in str(refusal("doc: " + "[" * 200_000))


def test_imports_nest_100_deep(write, load, refusal):
    for i in range(101):
        write(f"imports: f{i + 1}.yaml" if i < 100 else "", f"f{i}.yaml")
    assert len(load("imports: f1.yaml").sources) == 101
    assert "imports are nested more than 100 deep" in str(refusal("imports: f0.yaml"))


def test_a_value_may_fill_64_megabytes(load, refusal):
    schema = "singletons: {S: {fields: {x: 'u32[4096][%d]'}}}"
    assert initializer(load(schema % 4096).singletons[0].value) == "{0}"
    assert "singleton 'S' is larger than 64 MB" in str(refusal(schema % 4097))


def test_defaults_cannot_multiply_without_bound(refusal):
    error = refusal("""
        types: {Cell: {fields: {x: {type: u8, default: 1}}}}
        singletons: {Grid: {fields: {cells: "Cell[4096][4096]"}}}
    """)
    assert "more than 65536 non-zero default values" in str(error)


def test_a_name_has_128_characters(load, refusal):
    assert load(f"groups: {'A' * 128}").columns[0].name.declared == "A" * 128
    assert "at most 128 characters" in str(refusal(f"groups: {'A' * 129}"))


def test_reporting_stops_after_100_errors(refusal):
    error = refusal("".join(f"key{i}: 1\n" for i in range(500)))
    assert len(error.diagnostics) == 100
    assert str(error).endswith("stopped after 100 errors")
