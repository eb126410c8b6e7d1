# shellcheck shell=bash disable=SC2034
# Builds for Windows on Debian, in build/windows. make-zip and .ci/checks/windows share this.

# shellcheck source=demo/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../setup.sh"

windows=$root/build/windows
libraries=$root/build/windows-libraries
sources=$root/build-ci/sources
toolchain=$root/demo/windows/mingw.cmake
font=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
windows_packages=("${demo_packages[@]}" gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32)

# Ready-made DLLs. Later builds of libcurl bring in 35 MB of ICU.
fetch_conda_libraries() {
    [[ -d $libraries/conda/licences ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, which fetches libraries for Windows from conda-forge." >&2
        exit 1
    fi
    CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --prefix "$libraries/conda" \
        --platform win-64 --override-channels -c conda-forge \
        libtiff libjpeg-turbo libdeflate zlib libcurl=8.18 >&2
    local record package
    for record in "$libraries"/conda/conda-meta/*.json; do
        package=$(sed -n 's/^ *"extracted_package_dir": "\(.*\)".*/\1/p' "$record")
        if [[ -d $package/info/licenses ]]; then
            mkdir -p "$libraries/conda/licences"
            cp -r "$package/info/licenses" "$libraries/conda/licences/$(basename "$record" .json)"
        fi
    done
}

# build_library NAME CMAKE_OPTION...: from Debian's source. None of these is where the time goes, so
# they are not optimised, which builds them much sooner.
build_library() {
    local name=$1 folder=$libraries/$1
    shift
    [[ -f $folder/install_manifest.txt ]] && return
    debian_sources "$sources" "$name"
    cmake -S "$sources/$name" -B "$folder" -G Ninja --toolchain "$toolchain" -Wno-dev \
        -Wno-deprecated -DCMAKE_INSTALL_PREFIX="$libraries/prefix" -DCMAKE_BUILD_TYPE=None \
        -DBUILD_SHARED_LIBS=OFF "$@" >/dev/null
    build "$folder" install
}

# What the tool and the viewer need. terrain's own build compiles those that are only fetched here.
prepare_libraries() {
    fetch_conda_libraries
    debian_sources "$sources" zstd stb cglm tinyexr cjson imgui cmocka
    build_library sdl2 -DSDL_SHARED=ON -DSDL_{STATIC,TEST,AUDIO,RENDER,JOYSTICK,HAPTIC,HIDAPI}=OFF \
        -DSDL_{POWER,SENSOR,DIRECTX,OPENGLES,ASSEMBLY,LOCALE,MISC,OFFSCREEN}=OFF
    ln -sf /usr/include/{vulkan,vk_video} "$libraries/prefix/include"
}

# configure_windows [CMAKE_OPTION...]
configure_windows() {
    # Making the SPIR-V takes a program that runs here.
    configure "$root/build" -DTERRAIN_VULKAN=ON
    build "$root/build" terrain-spirv
    configure "$windows" --toolchain "$toolchain" -DTERRAIN_GDAL=OFF -DTERRAIN_FONT="$font" \
        -DCMAKE_FIND_ROOT_PATH="$libraries/prefix;$libraries/conda/Library" \
        -DTERRAIN_SOURCES="$sources" -DTERRAIN_FETCH=zstd -DTERRAIN_{HTTP,VULKAN}=ON \
        -DTERRAIN_SPIRV_FOLDER="$root/build/terrain/vulkan/spirv" "$@"
}

# copy_dlls PROGRAM...: puts beside each the DLLs that it needs, and that Windows 10 lacks.
copy_dlls() {
    local program name found
    for program in "$@"; do
        for name in $(x86_64-w64-mingw32-objdump -p "$program" | sed -n 's/.*DLL Name: //p'); do
            found=$(find "$libraries"/{prefix,conda/Library}/bin -iname "$name" ! -name 'api-ms-*')
            if [[ -n $found && ! -f ${program%/*}/${found##*/} ]]; then
                cp "$found" "${program%/*}"
                copy_dlls "${program%/*}/${found##*/}"
            fi
        done
    done
}
