#!/usr/bin/env bash
# Installs what a command needs, then calls CMake. docs/building.md has the details.
set -euo pipefail

root=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")
readonly root

source "$root/scripts/common.sh"
source "$root/scripts/packages.sh"
source "$root/scripts/dotnet.sh"
source "$root/scripts/python.sh"
source "$root/scripts/cmake.sh"
source "$root/scripts/lint.sh"
source "$root/scripts/sanitize.sh"
source "$root/scripts/sysroot.sh"
source "$root/scripts/arm.sh"
source "$root/scripts/pack.sh"

usage() {
  cat <<'END'
Usage: ./build.sh COMMAND

  demo          Run a C# Mandelbrot kernel on the best device, and write mandelbrot.png here
  test [ARG…]   Build and run the tests. Arguments go to ctest
  build         Build, and fill build/stage/
  exec CMD…     Run CMD with build/stage/, dotnet, mono and python3 on its paths
  lint          Check formatting and run the analysers
  sanitize      Run the C++ tests under the address, undefined-behaviour and thread sanitizers
  fuzz [S [T…]] Fuzz each parser, or those named, for S seconds
  bench [ARG…]  Run the benchmarks. --help lists their options
  pack          Write the NuGet package, the wheels and the tarballs in dist/
  test-packages Pack, then install each package in an empty folder and use it
  test-arm      Pack, then test on 32-bit and 64-bit ARM under qemu-user
  help          Show this text

With --quick, the last three leave out 64-bit ARM, all wheels but one, and the slow tests.
Every command but exec first installs what it lacks, using sudo for Debian packages alone.
END
}

# Sets up the compilers and the .NET SDK, and any further Debian packages given.
set_up() {
  install_packages "${compiler_packages[@]}" "$@"
  install_dotnet
}

# run_program PROJECT [ARG…]
# Runs a .NET program that has been built, in the caller's folder.
run_program() { dotnet "$build_dir/native/dotnet/bin/$1/release/$1.dll" "${@:2}"; }

run_demo() {
  set_up
  configure native
  build native --target demo
  run_program Mandelbrot
}

run_benchmarks() {
  set_up ocl-icd-libopencl1 pocl-opencl-icd
  install_python
  configure native
  build native --target bench cilica_python
  use_python
  prepend_path PYTHONPATH "$build_dir/native/python"
  run_program Benchmarks "$@"
}

build_and_stage() {
  set_up "${test_packages[@]}"
  install_python
  configure_with_tests native
  build native
  stage
}

run_tests() {
  build_and_stage
  use_python
  test_build native "$@"
}

run_staged() {
  (($#)) || fail "exec needs a command, as in: ./build.sh exec python3 script.py"
  [[ -d $stage_dir ]] || fail "nothing is staged yet. Run ./build.sh build first."
  use_dotnet
  use_python
  use_stage
  exec -- "$@"
}

main() {
  local command=${1:-help}
  shift || true
  case $command in
    bench | exec | fuzz | test) ;;
    pack | test-arm | test-packages)
      (($# == 0)) || [[ $* == --quick ]] || fail "'$command' takes only --quick. See ./build.sh help."
      ;;
    *) (($# == 0)) || fail "'$command' takes no arguments. See ./build.sh help." ;;
  esac
  case $command in
    demo) run_demo ;;
    bench) run_benchmarks "$@" ;;
    test) run_tests "$@" ;;
    build) build_and_stage ;;
    exec) run_staged "$@" ;;
    lint) lint ;;
    sanitize) run_sanitizers ;;
    fuzz) run_fuzzers "$@" ;;
    pack) pack "$@" ;;
    test-packages) test_installing "$@" ;;
    test-arm) test_arm "$@" ;;
    help | --help | -h) usage ;;
    *) fail "there is no command '$command'. See ./build.sh help." ;;
  esac
}

main "$@"
