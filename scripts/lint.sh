# Every check runs, even after one has failed, so that one run shows all there is to mend.

# sources FOLDER PATTERN…
# Prints the source files under FOLDER with one of these names, each ended by a NUL.
sources() {
  local folder=$1 pattern names=(-false)
  shift
  for pattern in "$@"; do names+=(-o -name "$pattern"); done
  find "$folder" -type d \( -name .git -o -name bin -o -name obj -o -path ./build -o -path ./dist \
    -o -exec test -e '{}/CMakeCache.txt' \; \) -prune -o -type f \( "${names[@]}" \) -print0
}

check_shell() { shellcheck --check-sourced build.sh .ci/run packaging/nuget/tools/cilica.sh; }

check_cpp_format() {
  sources . '*.c' '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
}

check_cpp_analysis() {
  sources . '*.c' '*.cpp' |
    xargs -0 --max-args=1 --max-procs="$(nproc)" clang-tidy-22 -p "$build_dir/native" --quiet
}

check_python_style() { "$python_dir/bin/ruff" check --quiet && "$python_dir/bin/ruff" format --check --quiet; }

check_python_types() { "$python_dir/bin/mypy"; }

check_dotnet_solution() { dotnet format Cilica.slnx --verify-no-changes --severity warn; }

# The analysers cannot load a library that has no standard library, and the cases are odd on purpose.
check_dotnet_whitespace() {
  printf '%s\0' translator/corelib tests/cases |
    xargs -0 --max-args=1 dotnet format whitespace --folder --verify-no-changes
}

lint() {
  set_up "${test_packages[@]}" "${lint_packages[@]}"
  install_python
  # The analysers read generated files, and the build itself fails on a compiler warning.
  configure_with_tests native
  build native

  cd "$root" || exit
  local check failed=()
  for check in shell cpp_format python_style python_types dotnet_whitespace dotnet_solution cpp_analysis; do
    say "Checking: ${check//_/ }"
    "check_$check" || failed+=("${check//_/ }")
  done
  ((${#failed[@]} == 0)) || fail "these checks failed:" "${failed[@]}"
  say "All checks passed"
}
