"""A user's project outside the checkout, and the tools that build it."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
NINJA, MAKE = "Ninja", "Unix Makefiles"
PROJECT_OUTPUT = (HERE / "project" / "expected.txt").read_text()
STARTER_OUTPUT = (HERE / "starter_expected.txt").read_text()


def environment(*first_on_path):
    """The caller's environment, with nothing in it that leads to the checkout."""
    dropped = ("PYTHONPATH", "VIRTUAL_ENV", "CMAKE_PREFIX_PATH", "CMAKE_GENERATOR", "MAKEFLAGS")
    dropped += ("CMAKE_BUILD_TYPE",)
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    path = os.pathsep.join([*map(str, first_on_path), str(Path(sys.executable).parent), kept["PATH"]])
    return kept | {"PATH": path, "LC_ALL": "C.UTF-8"}


def run(*command, cwd=None, env=None, succeeds=True):
    """Returns all that the command printed."""
    result = subprocess.run(
        command,
        cwd=cwd,
        env=env or environment(),
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert (result.returncode == 0) == succeeds, (
        f"{command} exited with {result.returncode}:\n{result.stdout}"
    )
    return result.stdout


def copy_weft(destination):
    """Copies what a user's build reads of a checkout."""
    litter = shutil.ignore_patterns("__pycache__", "*.egg-info")
    for directory in ("cmake", "codegen", "runtime", "schema"):
        shutil.copytree(CHECKOUT / directory, destination / directory, ignore=litter)
    for file in ("CMakeLists.txt", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / file, destination)
    return destination


def files_under(directory):
    return {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def compiled_files(build_log):
    return sorted(Path(name).name for name in re.findall(r"Building C object (.*)\.o$", build_log, re.M))


def did_nothing(build_log):
    return not re.search("Generating|Building|Linking|Packing", build_log)


class Project:
    """A copy of project/ that gets Weft by one of routes/. Its paths hold spaces."""

    def __init__(self, parent, route="find_package"):
        self.source = parent / "my game"
        self.binary = parent / "my build"
        shutil.copytree(HERE / "project", self.source)
        shutil.copy(HERE / "routes" / f"{route}.cmake", self.source / "get_weft.cmake")

    def configure(self, *arguments, generator=NINJA, **options):
        return run("cmake", "-S", self.source, "-B", self.binary, "-G", generator, *arguments, **options)

    def build(self, *arguments, env=None, **options):
        # The runtime's unity sources lie in each build. By their relative paths, ccache knows them again.
        # Not where a test chooses the tools: with such paths, CMake 3.21 builds everything twice.
        env = env or environment() | {"CCACHE_BASEDIR": str(self.binary / "CMakeFiles/weft_runtime.dir")}
        return run("cmake", "--build", self.binary, "--parallel", "2", *arguments, env=env, **options)

    def play(self, program="game"):
        return run(self.binary / program)

    def write(self, name, text):
        # File times are coarser than the clock, and a build tool takes an equal time for no change.
        time.sleep(0.02)
        path = self.source / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def append(self, name, text):
        self.write(name, (self.source / name).read_text() + text)

    def replace(self, name, old, new):
        text = (self.source / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new))
