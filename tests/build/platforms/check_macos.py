"""macOS on arm64, compiled and linked by zig. Nothing is run."""

import struct

from probe import STRICT, TOOLCHAINS, build_with_cmake

MACH_O_64, ARM64, EXECUTABLE = 0xFEEDFACF, 0x0100000C, 2


def test_the_probe_links_with_threads_and_files(tmp_path):
    build_with_cmake(
        tmp_path,
        "--toolchain",
        TOOLCHAINS / "macos-arm64.cmake",
        flags=f"{STRICT} -g0 -fno-sanitize=undefined",
        ZIG_GLOBAL_CACHE_DIR=str(tmp_path / "cache"),
        ZIG_LOCAL_CACHE_DIR=str(tmp_path / "cache"),
    )
    program = (tmp_path / "probe").read_bytes()
    assert struct.unpack_from("<II4xI", program) == (MACH_O_64, ARM64, EXECUTABLE)
    for name in (b"_pthread_create", b"_arc4random_buf", b"_fsync"):
        assert name in program
