# shellcheck shell=bash disable=SC2034,SC2154
# What demo/web/run and its check share. Read demo/setup.sh first.

web_packages=(emscripten busybox xz-utils)

# configure_for_web [CMAKE_OPTION...]: configures build-web. The system's libraries are of no use to
# wasm, so they are built from Debian's sources, or elsewhere from the pinned downloads.
configure_for_web() {
    local sources=$root/build-ci/sources
    if command -v apt-get >/dev/null; then
        debian_sources "$sources" zstd turbojpeg stb cglm
    fi
    local folder=$root/build-web
    root=$root/demo/web configure "$folder" -DTERRAIN_SOURCES="$sources" \
        --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" "$@"
}
