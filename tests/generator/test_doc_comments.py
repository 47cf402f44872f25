"""A `doc` becomes a C comment and a string for the inspector, and never anything else."""

import re
import subprocess

import pytest
from compilers import compile_

from weft.emit.render import render

DOCUMENTED = """
    doc: Doc of the schema.
    constants: {Most: {value: 1, doc: Doc of the constant.}}
    types:
      Kind: {enum: [{a: {doc: Doc of the enum value.}}], doc: Doc of the enum.}
      Pair: {fields: {x: {type: f32, doc: Doc of the field.}}, doc: Doc of the struct.}
      Handle: {c_type: "void *", opaque: true, doc: Doc of the C type.}
      Point: {c_type: Vector, fields: {x: {type: f32, doc: Doc of the foreign field.}}}
    components:
      Body: {fields: {x: f32}, doc: Doc of the component.}
      Frozen: {doc: Doc of the tag.}
    singletons: {Score: {fields: {x: i32}, doc: Doc of the singleton.}}
    groups: {Team: {doc: Doc of the group.}}
    entity_types: {Ship: {args: {x: {type: f32, doc: Doc of the argument.}}, doc: Doc of the entity type.}}
    relations: {ChildOf: {doc: Doc of the relation.}}
    events: {Hit: {doc: Doc of the event.}}
    families: {Bodies: {all: Body, doc: Doc of the family.}}
    phases: {Step: {doc: Doc of the phase.}}
    systems: {Move: {doc: Doc of the system.}}
"""
DOC = re.compile(r"Doc of [\w ]+\.")
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
NOTES = re.compile(r"^#ifdef WEFT_INSPECTOR\n(.*?)^    const WeftBindings", re.DOTALL | re.MULTILINE)


def header(schema):
    return NOTES.sub("", render(schema)["game.weft.h"])


def test_everything_declared_has_its_doc_in_the_header(load):
    comments = "".join(COMMENT.findall(header(load(DOCUMENTED))))
    assert set(DOC.findall(comments)) == set(DOC.findall(DOCUMENTED))


@pytest.mark.parametrize("text", [r"*/ int x; /*", r"a \\\n#error", r"a ??/\n/", r"*\0/ \u202e \e[0m \r"])
def test_a_doc_changes_nothing_outside_comments(load, text):
    plain, awkward = header(load(DOCUMENTED)), header(load(DOC.sub(lambda _: f'"{text}"', DOCUMENTED)))
    assert COMMENT.sub("", awkward) == COMMENT.sub("", plain)
    assert awkward.replace("\n", "").isprintable()
    assert not any("??" in comment or "\\\n" in comment for comment in COMMENT.findall(awkward))


@pytest.mark.parametrize("nothing", ["", "~", "null", '" "'])
def test_an_empty_doc_is_no_doc(load, nothing):
    without = re.sub(rf"(, )?doc: {DOC.pattern}", "", DOCUMENTED)
    assert header(load(DOC.sub(nothing, DOCUMENTED))) == header(load(without))


def test_the_inspector_gets_a_doc_as_it_was_written(load, tmp_path):
    schema = load(r'doc: "*/ \"a\" \\\n#error ??/ ' + "\xe9" * 3000 + '"')
    notes = NOTES.search(render(schema)["game.weft.h"])[1]
    (tmp_path / "main.c").write_text(
        f"#include <stdio.h>\n{notes}int main(void) {{ return fputs(notes[1], stdout) < 0; }}\n"
    )
    compile_("gcc", tmp_path, "main.c", "-o", "print")
    printed = subprocess.run([tmp_path / "print"], capture_output=True, check=True).stdout.decode()
    assert printed.startswith('*/ "a" \\\n#error ??/ \xe9') and schema.doc.startswith(printed)
