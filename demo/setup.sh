# shellcheck shell=bash disable=SC2034
# What demo/run, tests/run and .ci/run share: the Debian and Ubuntu packages, and building.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
# Some tests mostly wait, for a window or a timer.
test_jobs=$((cores + 1))
every_part=(-DTERRAIN_{DEMO,TESTS,HTTP,VULKAN}"=ON")

# Compiling shaders is most of a software renderer's work. This is where Mesa keeps them anyway, and
# it goes on doing so in tests that give a program an XDG_CACHE_HOME of its own.
export MESA_SHADER_CACHE_DIR=${MESA_SHADER_CACHE_DIR:-${XDG_CACHE_HOME:-${HOME:-$root/build}/.cache}}

demo_packages=(
    build-essential cmake ninja-build libzstd-dev libcglm-dev python3-glad
    libtiff-dev libdeflate-dev zlib1g-dev libstb-dev libsdl2-dev
    libgdal-dev libtinyexr-dev libcjson-dev libturbojpeg0-dev
    libassimp-dev libmeshoptimizer-dev libpng-dev
    libimgui-dev fonts-dejavu-core
    libegl-dev libegl-mesa0 libgl1-mesa-dri libgles2 libgl1 libglx-mesa0
    libcurl4-openssl-dev libvulkan-dev glslang-tools spirv-tools mesa-vulkan-drivers
)
test_packages=(
    "${demo_packages[@]}" libcmocka-dev xvfb xauth xdotool gdal-bin libglfw3-dev libode-dev locales
    git python3 libosd-dev pkg-config nginx-light openssl vulkan-validationlayers
)
ci_packages=(
    "${test_packages[@]}" clang clang-format clang-tidy libclang-rt-dev shellcheck
    mypy
)
# The benchmark compares with OGRE if libogre-1.12-dev is installed; nothing else needs it.

# What to say if configuring fails.
advice=

# install_packages NAME...: installs those that are missing, where it can.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        advice="Install what Debian calls: $*"
        return
    fi
    local name missing=() as_root=()
    for name in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$name" 2>/dev/null) == *[ih]i\ * ]] ||
            missing+=("$name")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable source fails the update, while the others may well have what is needed.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2; then
        advice="As root, run: apt-get install ${missing[*]}"
        echo "The packages could not be installed; trying without them. $advice" >&2
    fi
}

# debian_sources FOLDER NAME...: unpacks Debian's source of each as FOLDER/NAME, unless that is there.
# With -DTERRAIN_SOURCES=FOLDER they stand in for the downloads of terrain/cmake/Pins.cmake. Any other
# NAME is that of a source package. The archives stay in FOLDER/.apt.
# The system's own lists of packages are left as they are.
debian_sources() (
    set -e
    mkdir -p "$1"
    cd -- "$1"
    shift
    local name package archive work=$PWD/.apt
    local -A packages=(
        [zstd]=libzstd [turbojpeg]=libjpeg-turbo [stb]=libstb [deflate]=libdeflate [sdl2]=libsdl2
        [glad]=python-glad [jinja]=jinja2
    )
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User=root)
    for name in "$@"; do
        [[ -d $name ]] && continue
        rm -rf "$work/new"
        mkdir -p "$work/new/source" "$work/lists/partial"
        if [[ $name == cglm ]]; then # Its installed headers are all of it that is used.
            mkdir "$work/new/source/include"
            cp -r /usr/include/cglm "$work/new/source/include" || exit
        else
            if ! compgen -G "$work/lists/*Sources*" >/dev/null; then
                debian_source_list >"$work/sources.list"
                "${apt[@]}" update >&2 || exit
            fi
            package=${packages[$name]:-$name}
            (cd "$work/new" && "${apt[@]}" source --tar-only --only-source "$package" >&2 &&
                tar -xf ./*.orig.tar.*[z2] -C source --strip-components=1 --no-same-owner) || exit
            archive=$(echo "$work"/new/*.orig.tar.*[z2])
            mv "$archive" "$work/$name.tar.${archive##*.}"
        fi
        mv "$work/new/source" "$name"
    done
)

# The line that asks the system's main archive for sources.
debian_source_list() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    apt-get update --print-uris | tr -d "'" |
        sed -nE "s#^(.*)/dists/$release/InRelease .*#deb-src \1 $release main#p" |
        grep -m1 -E '/(debian|ubuntu) '
}

# configure FOLDER [CMAKE_OPTION...]. A folder that is already configured keeps its generator.
configure() {
    local folder=$1 generator=${CMAKE_GENERATOR:-}
    shift
    if [[ -z $generator ]] && command -v ninja >/dev/null; then
        generator=Ninja
    fi
    if ! env ${generator:+"CMAKE_GENERATOR=$generator"} \
        cmake -S "$root" -B "$folder" --log-level=WARNING "$@" >&2; then
        echo "The project could not be configured. $advice" >&2
        exit 1
    fi
}

# run_clang_tidy FOLDER [OPTION...]: checks the files on standard input, which each end in a NUL.
run_clang_tidy() {
    xargs -0 -n 1 -P "$cores" clang-tidy --quiet --extra-arg=-fno-caret-diagnostics -p "$@"
}

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$cores" ${1:+--target} "$@" >&2
}
