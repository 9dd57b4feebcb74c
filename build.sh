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
source "$root/scripts/arm.sh"

usage() {
  cat <<'END'
Usage: ./build.sh COMMAND

  demo          Run a C# Mandelbrot kernel on the best device, and write mandelbrot.png here
  test [ARG…]   Build and run the tests. Arguments go to ctest
  build         Build, and fill build/stage/
  exec CMD…     Run CMD with build/stage/, dotnet, mono and python3 on its paths
  lint          Check formatting and run the analysers
  bench [ARG…]  Run the benchmarks
  test-arm      Cross-build for 32-bit ARM, and test the CPU device under qemu-user
  help          Show this text

Every command but exec first installs what it lacks, using sudo for Debian packages alone.
END
}

# Sets up the compilers and the .NET SDK, and any further Debian packages given.
set_up() {
  install_packages "${compiler_packages[@]}" "$@"
  install_dotnet
}

# run_program TARGET PROJECT [ARG…]
# Builds a CMake target, and runs its .NET program in the caller's folder.
run_program() {
  set_up
  configure native
  build native --target "$1"
  dotnet "$build_dir/native/dotnet/bin/$2/release/$2.dll" "${@:3}"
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
  if (($#)) && [[ ! $command =~ ^(bench|exec|test)$ ]]; then
    fail "'$command' takes no arguments. See ./build.sh help."
  fi
  case $command in
    demo) run_program demo Mandelbrot ;;
    bench) run_program bench Benchmarks "$@" ;;
    test) run_tests "$@" ;;
    build) build_and_stage ;;
    exec) run_staged "$@" ;;
    lint) lint ;;
    test-arm) test_arm ;;
    help | --help | -h) usage ;;
    *) fail "there is no command '$command'. See ./build.sh help." ;;
  esac
}

main "$@"
