from pathlib import Path
from textwrap import dedent

import pytest
from map_samples import Maps

from weft.cli import main
from weft.diagnostics import SchemaError
from weft.generation import generate
from weft.load import load_schema


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into the test's own directory, which is the current one."""
    monkeypatch.chdir(tmp_path)

    def write(content, name="game.yaml"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def load(write):
    return lambda content, name="game.yaml": load_schema(write(content, name))


@pytest.fixture
def refusal(write):
    """The SchemaError that a schema is refused with."""

    def refusal(content, name="game.yaml"):
        with pytest.raises(SchemaError) as caught:
            generate(write(content, name))
        return caught.value

    return refusal


@pytest.fixture
def weft(capsys):
    """Runs the command line, and gives its status, output and errors."""

    def weft(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit_:
            status = exit_.code
        return status, *capsys.readouterr()

    return weft


@pytest.fixture
def maps(write):
    return Maps(write)
