"""A schema means the same with and without libyaml."""

import random

import pytest
import yaml

from weft.syntax import events


@pytest.fixture(params=["libyaml", "python"])
def either_parser(request, monkeypatch):
    if request.param == "python":
        monkeypatch.setattr(events, "_FAST_PARSER", None)


def texts_in(text):
    return [event.value for event in events.events_of(text) if isinstance(event, yaml.ScalarEvent)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{doc: why?}", ["doc", "why?"]),
        ("{doc: why ? because}", ["doc", "why ? because"]),
        ("a:\tb\tc\t# remark", ["a", "b\tc"]),
        ("a: [b,\n\tc]", ["a", "b", "c"]),
        ("a: |\t# remark\n  b", ["a", "b"]),
    ],
)
def test_both_take_what_people_type(either_parser, text, expected):
    assert texts_in(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('doc: "\\U00110000"', "names no character"),
        ('doc: "\\UFFFFFFFF"', "names no character"),
        ('doc: "\\ud800"', "names no character"),
        ("doc: !%ed%a0%80 a", "invalid YAML"),
        ("groups:\n\t- A", "tabs in indentation"),
    ],
)
def test_both_refuse_alike(either_parser, refusal, text, message):
    (found,) = refusal(text).diagnostics
    assert message in found.message


def outcome(text):
    try:
        return [
            (type(e), getattr(e, "value", None), e.start_mark.line)
            for e in events.events_of(text)
            if not isinstance(e, yaml.CollectionEndEvent | yaml.DocumentEndEvent | yaml.StreamEndEvent)
            and getattr(e, "value", True)
        ]
    except yaml.MarkedYAMLError as error:
        return str(error)


def test_both_read_random_text_alike(monkeypatch):
    pieces = [*"ab: \t\n-?,[]{}#\"'|>!\\", ": ", "- ", "\n  ", "&x", "*x", "---", "a: b\n", "\r\n", "\ufeff"]
    generator = random.Random(1)
    texts = ["a" + "".join(generator.choices(pieces, k=generator.randint(1, 8))) for _ in range(5000)]
    with_libyaml = [outcome(text) for text in texts]
    monkeypatch.setattr(events, "_FAST_PARSER", None)
    assert [outcome(text) for text in texts] == with_libyaml
