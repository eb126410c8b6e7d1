# shellcheck shell=bash
# What the checks share. They run in the project's root, and build in build/ and build-ci/.

# shellcheck source=demo/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../demo/setup.sh"
cd -- "$root" || exit

# Every target, with warnings as errors, in the folder that tests/run uses. .ci/run does it just once.
build_strictly() {
    [[ -z ${TERRAIN_BUILT_STRICTLY:-} ]] || return 0
    configure build "${every_part[@]}" -DTERRAIN_WERROR=ON
    build build
}

# configure_instrumented FOLDER CMAKE_OPTION...
configure_instrumented() {
    configure "$@" "${every_part[@]}" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo \
        -DCMAKE_C_FLAGS_RELWITHDEBINFO=-O1 -DCMAKE_CXX_FLAGS_RELWITHDEBINFO=-O1 \
        -DCMAKE_CXX_COMPILER=clang++
}

# Older sanitizers crash at start under the wide address randomisation of newer kernels.
run_instrumented() {
    local launcher=()
    if setarch -R true 2>/dev/null; then
        launcher=(setarch -R)
    fi
    ASAN_OPTIONS=allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1 \
        LSAN_OPTIONS="suppressions='$root/.ci/driver-leaks.txt':print_suppressions=0" \
        TSAN_OPTIONS="halt_on_error=1:suppressions='$root/.ci/gdal-locks.txt'" \
        "${launcher[@]}" "$@"
}

# test_instrumented FOLDER [CTEST_OPTION...]
test_instrumented() {
    run_instrumented ctest --test-dir "$@" --parallel "$test_jobs" --output-on-failure \
        --no-tests=error
}
