# shellcheck shell=bash
# Sourced by the scripts beside it: where things are, and installing what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_root=${WEFT_BUILD_DIR:-$root/build}
[[ $build_root == /* ]] || build_root=$PWD/$build_root # Wine and CMake's searches need it absolute
jobs=${WEFT_JOBS:-$(getconf _NPROCESSORS_ONLN)}
build_packages=(gcc libc6-dev cmake ninja-build python3-jinja2 python3-yaml)

# Whether what a Debian package provides is here, however it was installed.
provided() {
    case $1 in
    python3-* | mypy) "$python" -c "import $(module_of "$1")" ;;
    gcc) command -v "${CC:-cc}" ;;
    g++) command -v "${CXX:-c++}" ;;
    ninja-build) command -v ninja ;;
    libc6-dev) echo '#include <stdio.h>' | "${CC:-cc}" -E - ;;
    libcmocka-dev) echo '#include <cmocka.h>' | "${CC:-cc}" -E - || pkg-config cmocka ;;
    libchipmunk-dev) echo '#include <chipmunk/chipmunk.h>' | "${CC:-cc}" -E - ;;
    libenet-dev) echo '#include <enet/enet.h>' | "${CC:-cc}" -E - ;;
    liblua5.4-dev) echo '#include <lua5.4/lua.h>' | "${CC:-cc}" -E - ;;
    libmpfr-dev) echo '#include <mpfr.h>' | "${CC:-cc}" -E - ;;
    libnanoflann-dev) echo '#include <nanoflann.hpp>' | "${CXX:-c++}" -E -xc++ - ;;
    libtbb-dev) echo '#include <oneapi/tbb/version.h>' | "${CXX:-c++}" -E -xc++ - ;;
    libzstd-dev) echo '#include <zstd.h>' | "${CC:-cc}" -E - ;;
    libsdl2-dev) command -v sdl2-config ;;
    libclang-rt-dev) echo 'int main(void) { return 0; }' | clang -fsanitize=address -xc - -o /dev/null ;;
    *-mingw-w64-x86-64-win32) command -v "x86_64-w64-mingw32-${1%%-*}" ;;
    wine64) command -v wineserver ;;
    qemu-user) command -v qemu-aarch64 && command -v qemu-s390x ;;
    gcc-*-linux-gnu) command -v "${1#gcc-}-gcc" ;;
    libc6-dev-arm64-cross) echo '#include <stdio.h>' | aarch64-linux-gnu-gcc -E - | grep aarch64-linux-gnu/include ;;
    libc6-dev-s390x-cross) echo '#include <stdio.h>' | s390x-linux-gnu-gcc -E - | grep s390x-linux-gnu/include ;;
    libc6-dev-i386-cross) echo '#include <stdio.h>' | i686-linux-gnu-gcc -E - | grep i686-linux-gnu/include ;;
    emscripten) command -v emcc ;;
    gcc-arm-none-eabi) command -v arm-none-eabi-gcc ;;
    libnewlib-arm-none-eabi) test -f "$(arm-none-eabi-gcc -print-file-name=libc_nano.a)" ;;
    clang-tools-14) command -v clang-cl-14 ;;
    llvm-14) command -v llvm-lib-14 ;;
    libwine-dev) test -d /usr/include/wine/wine/msvcrt ;;
    musl-tools) command -v musl-gcc ;;
    locales) test -f /usr/share/i18n/locales/de_DE ;;
    xvfb) command -v Xvfb ;;
    graphviz) command -v dot ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

module_of() {
    case $1 in
    python3-pytest-xdist) echo xdist ;;
    python3-typeshed) echo "importlib; importlib.import_module('yaml-stubs')" ;;
    *) echo "${1#python3-}" ;;
    esac
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg >/dev/null
}

# Sets `python` to the first that has these packages' modules, or else to the one that will get them:
# apt installs for /usr/bin/python3, which need not be the first on PATH.
choose_python() {
    local package check='import sys; assert sys.version_info >= (3, 10)'
    for package; do
        case $package in python3-* | mypy) check+="; import $(module_of "$package")" ;; esac
    done
    while IFS= read -r python; do
        if "$python" -c "$check" 2>/dev/null; then return; fi
    done < <(type -ap python3)
    if has_apt; then python=/usr/bin/python3; else python=python3; fi
}

# Installs those of the Debian packages that are missing. Without apt, lists them and stops.
require_packages() {
    local package missing=() as_root=()
    choose_python "$@"
    for package in $(printf '%s\n' "$@" | sort -u); do
        provided "$package" || missing+=("$package")
    done
    if [ ${#missing[@]} -eq 0 ]; then return; fi
    if ! has_apt; then
        echo "Install these, which go by their Debian names here, and run this again:" >&2
        printf '    %s\n' "${missing[@]}" >&2
        exit 1
    fi
    echo "Installing with apt-get: ${missing[*]}"
    if [ "$(id -u)" -ne 0 ]; then as_root=(sudo); fi
    "${as_root[@]}" apt-get update -q
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${missing[@]}"
}

# configure NAME [CMAKE ARGUMENT...]: prepares a build directory and sets `build` to it.
configure() {
    build=$build_root/$1
    shift
    cmake -S "$root" -B "$build" -G Ninja --log-level=NOTICE "-DWEFT_PYTHON=$python" "$@"
}

compile() {
    cmake --build "$build" --parallel "$jobs" --target "$@"
}
