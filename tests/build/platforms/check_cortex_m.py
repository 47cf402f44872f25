"""A Cortex-M4 with no operating system. board.S fails the probe if anything asks for a heap."""

import pytest
from probe import TOOLCHAINS, build_with_cmake, play, report

PROGRAMS = ["probe", "probe_nano"]
QEMU = ["qemu-system-arm", "-M", "mps2-an386", "-display", "none", "-nic", "none", "-semihosting", "-kernel"]


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    directory = tmp_path_factory.mktemp("firmware")
    toolchain = ["--toolchain", TOOLCHAINS / "cortex-m4.cmake", "-DPROBE_ON_BOARD=ON"]
    # Optimised, as only then does gcc use the instructions that fault on an unaligned address.
    build_with_cmake(directory, *toolchain, "-DCMAKE_BUILD_TYPE=MinSizeRel", targets=PROGRAMS)
    return directory


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_probe_runs_with_no_heap(firmware, program):
    assert play(firmware, *QEMU, program).endswith(report(files=False, heap=False, threads=False))


def test_nothing_is_position_independent(firmware):
    assert "-fPIC" not in (firmware / "build.ninja").read_text()
