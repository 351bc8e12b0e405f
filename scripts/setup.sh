# shellcheck shell=bash
# What the scripts share: the list of packages, installing them, and building.
# All that is printed here goes to standard error, because standard output may be a trace.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# What it is needed for, the Debian package, and how to tell that it is there on any system.
packages='
build  cmake               command cmake
build  make                command make
build  gcc                 command cc
build  libc6-dev           debian
build  pkg-config          command pkg-config
build  g++                 command c++
build  libtinygltf-dev     debian
build  libdraco-dev        debian
build  libmeshoptimizer-dev debian
build  libwebp-dev         library libwebp
build  libassimp-dev       debian
build  libjansson-dev      library jansson
build  libstb-dev          debian
build  libsdl2-dev         library sdl2
build  libepoxy-dev        library epoxy
build  libcglm-dev         library cglm
build  libgl1              debian
build  libgl1-mesa-dri     debian
build  fonts-dejavu-core   debian
test   libcmocka-dev       library cmocka
test   locales             debian
test   python3             command python3
test   xvfb                command Xvfb
test   xauth               command xauth
test   x11-xkb-utils       command setxkbmap
test   xdotool             command xdotool
lint   libbullet-dev       library bullet
lint   libenet-dev         library libenet
lint   clang-format        command clang-format
lint   clang-tidy          command clang-tidy
lint   git                 command git
lint   mypy                command mypy
lint   shellcheck          command shellcheck
exports  blender           command blender
exports  python3-numpy     debian
exports  gltfpack          command gltfpack
plot   gnuplot-nox         command gnuplot
ci     libbullet-dev       library bullet
ci     clang               command clang
ci     libclang-rt-dev     debian
ci     llvm                debian
ci     dpkg-dev            debian
ci     file                command file
csharp  cmake                  command cmake
csharp  make                   command make
csharp  gcc                    command cc
csharp  libc6-dev              debian
csharp  python3                command python3
csharp  clang                  command clang
csharp  wasi-libc              debian
mingw  gcc-mingw-w64-x86-64    command x86_64-w64-mingw32-gcc
platforms  gcc                       command gcc
platforms  clang                     command clang
platforms  lld                       command wasm-ld
platforms  wasi-libc                 debian
platforms  libclang-rt-dev-wasm32    debian
platforms  nodejs                    command node
platforms  gcc-aarch64-linux-gnu     command aarch64-linux-gnu-gcc
platforms  libc6-dev-arm64-cross     debian
platforms  qemu-user                 command qemu-aarch64
platforms  gcc-mingw-w64-x86-64      command x86_64-w64-mingw32-gcc
platforms  wine                      command wine
platforms  wine64                    debian
systems  python3                       command python3
systems  clang                         command clang
systems  wasi-libc                     debian
systems  g++-mingw-w64-x86-64-posix    command x86_64-w64-mingw32-g++-posix
systems  wine                          command wine
systems  wine64                        debian
wasm   cmake                    command cmake
wasm   make                     command make
wasm   clang                    command clang
wasm   lld                      command wasm-ld
wasm   binaryen                 command wasm-opt
wasm   wasi-libc                debian
wasm   libclang-rt-dev-wasm32   debian
js     nodejs                   command node
js     npm                      command npm
js     chromium                 command chromium
web    nodejs                   command node
web    npm                      command npm
enet   cmake                    command cmake
enet   make                     command make
enet   gcc                      command cc
enet   libc6-dev                debian
enet   pkg-config               command pkg-config
enet   libenet-dev              library libenet
enet   libsdl2-dev              library sdl2
godot  cmake                    command cmake
godot  make                     command make
godot  gcc                      command cc
godot  libc6-dev                debian
godot  python3                  command python3
godot  clang                    command clang
godot  gcc-mingw-w64-x86-64     command x86_64-w64-mingw32-gcc
godot  mmdebstrap               command mmdebstrap
'

say() {
    echo "$*" >&2
}

is_debian() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

is_present() {
    local package=$1 kind=$2 name=$3
    case $kind in
    command) command -v "$name" >/dev/null ;;
    library) pkg-config --exists "$name" 2>/dev/null ;;
    debian) ! is_debian || dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ;;
    esac
}

# install_packages PURPOSE...
install_packages() {
    local missing=() names=() purpose package kind name
    while read -r purpose package kind name; do
        if [[ -n $purpose && " $* " == *" $purpose "* ]] && ! is_present "$package" "$kind" "$name"; then
            missing+=("$package")
            names+=("$name")
        fi
    done <<<"$packages"
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ! is_debian; then
        say "Install these, with the libraries' development files, and try again: ${names[*]}"
        return 1
    fi
    local as_root=()
    if [[ $(id -u) != 0 ]]; then
        if ! command -v sudo >/dev/null; then
            say "There is no sudo. As root, run this and try again: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    say "Installing Debian packages${as_root[0]:+ through sudo}: ${missing[*]}"
    # One broken source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || say "Going on with the package lists as they are."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        "${missing[@]}" </dev/null >&2
}

# install_from_conda FOLDER PACKAGE [MICROMAMBA_OPTION...]: for what Debian does not package.
install_from_conda() {
    if compgen -G "$1/conda-meta/${2/=/-}-*.json" >/dev/null; then
        return
    fi
    if ! command -v micromamba >/dev/null; then
        say "Install micromamba, to fetch $2 with, and try again."
        return 1
    fi
    say "Installing $2 from conda-forge in $1"
    quietly micromamba create -y -p "$1" --override-channels -c conda-forge "${@:2}"
}

# configure_tool FOLDER [CMAKE_OPTION...]: as configure, but where the system's meshoptimizer is older than 1.0, which
# `gltfpack -cz` needs, and micromamba is at hand, it builds with conda-forge's.
configure_tool() {
    local newer=$1/meshoptimizer options=()
    if command -v micromamba >/dev/null &&
        ! printf '#include <meshoptimizer.h>\n#if MESHOPTIMIZER_VERSION < 1000\n#error\n#endif\n' |
        cc -E -x c - >/dev/null 2>&1; then
        [[ $newer == /* ]] || newer=$PWD/$newer
        # Without its dependencies, so that the tool keeps the system's C++ runtime.
        if install_from_conda "$newer" meshoptimizer=1.0.1 --no-deps && [[ -f $newer/lib/libmeshoptimizer.so ]]; then
            options=("-DFOOTHOLD_MESHOPTIMIZER_INCLUDE_DIR=$newer/include"
                "-DFOOTHOLD_MESHOPTIMIZER_LIBRARY=$newer/lib/libmeshoptimizer.so")
        else
            say "Going on with the system's meshoptimizer, which reads no file from gltfpack -cz."
        fi
    fi
    configure "$@" ${options[@]+"${options[@]}"}
}

# read_extent [full]: sets `full` to true or false, for a check that has a quick form and a full one.
# shellcheck disable=SC2034
read_extent() {
    case "$*" in
    "") full=false ;;
    full) full=true ;;
    *)
        say "Usage: $0 [full]"
        exit 2
        ;;
    esac
}

processors() {
    getconf _NPROCESSORS_ONLN
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1 </dev/null); then
        say "$output"
        return 1
    fi
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    quietly cmake -S "$root" -B "$@"
}

# build FOLDER [TARGET...]
build() {
    quietly cmake --build "$1" --parallel "$(processors)" ${2:+--target} "${@:2}"
}

# is_stale FILE SOURCE...
is_stale() {
    [[ ! -e $1 || -n $(find "${@:2}" -type f -newer "$1" -print -quit) ]]
}

# build_npm_package FOLDER: builds the npm package if it is stale, and installs what a project that uses it needs.
build_npm_package() {
    local folder
    install_packages wasm web
    for folder in bindings/js "$1"; do
        if is_stale "$folder/node_modules/.package-lock.json" "$folder/package-lock.json"; then
            say "Installing the packages of $folder"
            (cd "$folder" && quietly npm ci)
        fi
    done
    if is_stale bindings/js/dist/foothold.wasm bindings/js/src bindings/js/wasm src/lib include; then
        say "Building the npm package"
        (cd bindings/js && quietly npm run build)
    fi
}
