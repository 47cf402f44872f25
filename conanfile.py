"""The Conan recipe. It packs what `cmake --install` does: sources, which serve every target."""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.files import copy


class Weft(ConanFile):  # type: ignore[misc]
    name = "weft"
    description = "An entity component system for C games, generated from a YAML schema"
    license = "MIT"
    # Nothing is compiled until the game is.
    package_type = "header-library"
    no_copy_source = True
    exports_sources = (
        "LICENSE",
        "cmake/*",
        "codegen/weft/*",
        "runtime/*",
        "schema/weft.schema.json",
        "!cmake/dev/*",
        "!cmake/pip/*",
        "!cmake/toolchains/*",
        "!*.pyc",
    )

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "runtime/include/weft/weft.h").read_text()
        self.version = ".".join(re.findall(r"#define WEFT_VERSION_(?:MAJOR|MINOR|PATCH) +(\d+)", header))

    def package(self) -> None:
        copy(self, "*", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))

    def package_info(self) -> None:
        # find_package(Weft) must find Weft's own files, and none that Conan writes.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["cmake"]
        self.cpp_info.includedirs = ["runtime/include"]
        self.cpp_info.libdirs = []
        self.cpp_info.bindirs = []
