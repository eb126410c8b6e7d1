# shellcheck shell=bash disable=SC2034
# What demo/run, tests/run and .ci/run share: the Debian and Ubuntu packages, and building.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

demo_packages=(
    build-essential cmake ninja-build pkg-config libzstd-dev libcglm-dev python3-glad
    libtiff-dev libdeflate-dev zlib1g-dev libstb-dev libsdl2-dev
    libgdal-dev libtinyexr-dev libcjson-dev libturbojpeg0-dev
    libassimp-dev libmeshoptimizer-dev libpng-dev
    libimgui-dev fonts-dejavu-core
    libegl-dev libegl-mesa0 libgl1-mesa-dri libgles2 libgl1 libglx-mesa0
)
test_packages=(
    "${demo_packages[@]}" libcmocka-dev xvfb xauth xdotool gdal-bin libglfw3-dev libode-dev locales
    git python3 libosd-dev
)
ci_packages=(
    "${test_packages[@]}" clang clang-format clang-tidy libclang-rt-dev glslang-tools shellcheck
    mypy gcc-mingw-w64-x86-64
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

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$cores" ${1:+--target} "$@" >&2
}
