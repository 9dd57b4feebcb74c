# The checks that need a build of their own, and so are too slow for every change.

readonly fuzz_targets=(assembly il symbols module_file cache_entry python)

# build_sanitized PRESET TARGET…
build_sanitized() {
  set_up "${test_packages[@]}" "${sanitizer_packages[@]}"
  configure_with_tests "$1"
  build "$1" --target "${@:2}"
  # LLVM is not instrumented, so its arenas and containers are never marked as in use again.
  export ASAN_OPTIONS=allow_user_poisoning=0:detect_container_overflow=0:allocator_may_return_null=1
  export LSAN_OPTIONS=suppressions=$root/tests/native/leaks_of_drivers.txt:print_suppressions=0
  export TSAN_OPTIONS=halt_on_error=1:allocator_may_return_null=1:ignore_noninstrumented_modules=1
}

run_sanitizers() {
  build_sanitized address conformance_tests cuda_driver_tests translator_tests
  test_build address --tests-regex '^(native\.(abi|cpu|opencl|variants|regrouped|fake_cuda)|translator)$'
  build_sanitized thread conformance_tests
  "$build_dir/thread/tests/native/conformance_tests" --gtest_filter='*/cpu*'
}

# run_fuzzers [SECONDS [TARGET…]]
run_fuzzers() {
  local seconds=${1:-1200} targets=("${@:2}") target corpus
  ((${#targets[@]})) || targets=("${fuzz_targets[@]}")
  build_and_stage
  build_sanitized address fuzz
  for target in "${targets[@]}"; do
    corpus=$build_dir/address/corpus/$target
    mkdir -p "$corpus"
    say "Fuzzing $target for $seconds s"
    CILICA_FUZZ=$target "$build_dir/address/tests/fuzz/fuzz" -max_total_time="$seconds" -timeout=20 -len_control=0 \
      -verbosity=0 -exact_artifact_path="$root/tests/fuzz/findings/new.$target" "$corpus" ||
      fail "the input is in tests/fuzz/findings/new.$target. Mend the fault, and name the file after it."
  done
}
