# The calls to CMake. PRESET is a name in CMakePresets.json, and its folder is build/PRESET.

# configure PRESET
# A new folder starts without tests, whose libraries the demo can do without. From then on Ninja keeps it current.
configure() {
  [[ -f $build_dir/$1/build.ninja ]] || cmake -S "$root" --preset "$1" -DCILICA_BUILD_TESTS=OFF
}

# configure_with_tests PRESET
configure_with_tests() {
  cmake -S "$root" --preset "$1" -DCILICA_BUILD_TESTS=ON --log-level=NOTICE
}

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
