# The calls to CMake. PRESET is a name in CMakePresets.json, and its folder is build/PRESET.

# configure PRESET [ARG…]
configure() {
  # A new folder starts without the tests, so that the demo need not install their libraries.
  local defaults=()
  [[ -f $build_dir/$1/CMakeCache.txt ]] || defaults=(-DCILICA_BUILD_TESTS=OFF)
  say "Building in $build_dir/$1"
  cmake -S "$root" --preset "$1" "${defaults[@]}" "${@:2}" >/dev/null
}

configure_with_tests() { configure "$1" -DCILICA_BUILD_TESTS=ON; }

# build PRESET [ARG…]
build() {
  # Ninja's default of two more jobs than cores only adds to the memory that LLVM's headers take.
  # The base folder lets checkouts share ccache's entries.
  CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)} CCACHE_BASEDIR=${CCACHE_BASEDIR-$root} \
    cmake --build "$build_dir/$1" "${@:2}"
}

# test_build PRESET [ARG…]
test_build() {
  ctest --test-dir "$build_dir/$1" --output-on-failure --no-tests=error --timeout 900 --parallel "$(nproc)" "${@:2}"
}

stage() { cmake --install "$build_dir/native" --prefix "$stage_dir"; }

use_stage() {
  prepend_path PATH "$stage_dir/bin"
  prepend_path CPATH "$stage_dir/include"
  prepend_path LIBRARY_PATH "$stage_dir/lib"
  prepend_path LD_LIBRARY_PATH "$stage_dir/lib"
  prepend_path PYTHONPATH "$stage_dir/python"
}
