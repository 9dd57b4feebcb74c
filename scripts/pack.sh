# Fills dist/. Each processor's library is built once, and installed in build/pack/<runtime>/ for every package to take.

readonly dist_dir=$root/dist
readonly pack_dir=$build_dir/pack
declare -rA runtime_of=([native]=linux-x64 [arm64]=linux-arm64 [armhf]=linux-arm)

version() { grep --only-matching --perl-regexp 'project\(Cilica VERSION \K[0-9.]+' "$root/CMakeLists.txt"; }
oldest_glibc() { grep --only-matching --perl-regexp 'set\(CILICA_OLDEST_GLIBC \K[0-9.]+' "$root/cmake/Portable.cmake"; }

# check_portable FOLDER
# Fails if a binary in FOLDER needs a library that is not glibc's or ours, or a glibc newer than the one we promise.
check_portable() {
  local file needs oldest
  oldest=$(oldest_glibc)
  while IFS= read -r -d '' file; do
    needs=$(llvm-readelf-22 --dynamic --dyn-syms --wide "$file" | awk -v oldest="${oldest#2.}" '
      /NEEDED/ && $NF !~ /^\[(lib(c|m|dl|pthread|cilica)\.so|ld-linux)/ { print $NF }
      split($8, symbol, "@GLIBC_2[.]") == 2 && int(symbol[2]) > oldest { print $8 }')
    [[ -z $needs ]] || fail "$file would not run on glibc $oldest. See cmake/Portable.cmake. It needs:" "$needs"
  done < <(find "$1" -type f \( -name '*.so*' -o -name cilica -o -name cilica-mono \) -print0)
}

# pack_native PRESET
pack_native() {
  local runtime=${runtime_of[$1]}
  local name
  name=cilica-$(version)-$runtime
  build "$1" --target cilica cilica-command cilica-mono
  cmake --install "$build_dir/$1" --component native --strip --prefix "$pack_dir/$runtime" >/dev/null
  check_portable "$pack_dir/$runtime"
  tar --create --gzip --file "$dist_dir/$name.tar.gz" --directory "$pack_dir" --transform "s/^$runtime/$name/" \
    --sort name --owner 0 --group 0 --numeric-owner "$runtime"
}

pack_nuget() {
  local folder=$pack_dir/nuget prefix runtime
  build native --target cilica_dotnet
  cp --recursive "$root/packaging/nuget" "$folder"
  cp "$root/LICENSE" "$root"/packaging/{README.md,THIRD-PARTY-NOTICES.txt} "$folder"
  cmake --install "$build_dir/native" --component dotnet --prefix "$folder" >/dev/null
  mv "$folder/dotnet" "$folder/lib"
  install -D --mode 644 --target-directory "$folder/build/mono" /usr/lib/mono/4.5/Microsoft.CSharp.dll
  for prefix in "$pack_dir"/linux-*; do
    runtime=${prefix##*/}
    install -D --target-directory "$folder/runtimes/$runtime/native" "$prefix/lib/libcilica.so"
    install -D --target-directory "$folder/tools/$runtime" "$prefix/bin/cilica" "$prefix/lib/cilica-mono"
  done
  dotnet pack "$folder/Cilica.nuspec" --version "$(version)" --output "$dist_dir"
}

# pack_wheel PYTHON PRESET MACHINE [SETTING…]
pack_wheel() {
  local python=$1 runtime=${runtime_of[$2]} machine=$3 abi glibc
  shift 3
  abi=$("$python" -c 'import sys; print("cp%d%d" % sys.version_info[:2])')
  glibc=$(oldest_glibc)
  local tag=$abi-$abi-manylinux_${glibc/./_}_$machine
  say "Building the wheel for $tag"
  local settings=(
    "wheel.tags=$tag" "build-dir=$build_dir/wheel-$tag" "cmake.define.CILICA_PREBUILT=$pack_dir/$runtime"
    cmake.define.CILICA_PORTABLE=ON cmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache
    cmake.define.CMAKE_MODULE_LINKER_FLAGS=-fuse-ld=lld cmake.define.CMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld "$@"
  )
  CC=clang-22 CXX=clang++-22 CCACHE_BASEDIR=${CCACHE_BASEDIR-$root} "$python" -m pip wheel "$root" --quiet --no-deps \
    --no-build-isolation --wheel-dir "$dist_dir" "${settings[@]/#/--config-settings=}"
  "$python" -m zipfile --extract "$dist_dir/cilica-$(version)-$tag.whl" "$pack_dir/$tag"
  check_portable "$pack_dir/$tag"
}

# For the Python of Debian 12, whose headers the sysroot has.
pack_arm64_wheel() {
  install_wheel_python 3.11
  SETUPTOOLS_EXT_SUFFIX=.cpython-311-aarch64-linux-gnu.so pack_wheel "$(wheel_python 3.11)" arm64 aarch64 \
    "cmake.toolchain-file=$root/cmake/ArmToolchain.cmake" cmake.define.CILICA_ARM=arm64 cmake.python-hints=false \
    "cmake.define.Python_EXECUTABLE=$(wheel_python 3.11)" \
    "cmake.define.Python_INCLUDE_DIR=$tools_dir/sysroot-arm64/usr/include/python3.11"
}

pack_sdist() {
  (cd "$root" && "$python_dir/bin/python3" -c \
    'import sys, scikit_build_core.build as backend; backend.build_sdist(sys.argv[1])' "$dist_dir" >/dev/null)
}

# pack [--quick]
pack() {
  [[ $(uname -m) == x86_64 ]] || fail "the packages are made on x86-64, and cross-built for ARM."
  set_up libmono-microsoft-csharp4.0-cil
  install_python
  rm -rf -- "$dist_dir" "$pack_dir"
  mkdir -p "$dist_dir" "$pack_dir"

  configure native
  pack_native native
  local processor python
  for processor in $(arm_processors "$@"); do
    configure_arm "$processor"
    pack_native "$processor"
  done
  pack_nuget

  pack_sdist
  if (($#)); then
    pack_wheel "$python_dir/bin/python3" native x86_64
  else
    for python in $(wheel_python_versions); do
      install_wheel_python "$python"
      pack_wheel "$(wheel_python "$python")" native x86_64
    done
    pack_arm64_wheel
  fi
  say "Wrote these in $dist_dir:"
  (cd "$dist_dir" && du --human-readable -- *)
}

# test_dist FOLDER [--quick]
# Runs the tests in tests/FOLDER, which use the packages as a user would.
test_dist() {
  PYTHONDONTWRITEBYTECODE=1 "$python_dir/bin/python3" -m pytest --config-file "$root/tests/packages/pytest.ini" \
    --rootdir "$root/tests" "$root/tests/$1" ${2:+-m 'not slow'}
}

# test_installing [--quick]
test_installing() {
  install_packages "${test_packages[@]}" "${consumer_packages[@]}"
  pack "$@"
  if have micromamba; then install_once "$tools_dir/oldest-glibc" conda_create "sysroot_linux-64=$(oldest_glibc)"; fi
  test_dist packages "$@"
}
