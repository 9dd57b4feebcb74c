# Cross-builds for ARM, and tests under qemu-user. PROCESSOR is Debian's name, which is also the preset's.

readonly sysroot_packages=(
  libcli11-dev libfmt-dev libgmock-dev libgtest-dev libmpfr-dev libpython3.11-dev libstdc++-12-dev libzstd-dev
  llvm-22-dev nlohmann-json3-dev opencl-c-headers zlib1g-dev
)

# arm_processors [--quick]
arm_processors() { if (($#)); then echo armhf; else echo armhf arm64; fi; }

# configure_arm PROCESSOR
configure_arm() {
  # cmake/ArmToolchain.cmake names this folder too.
  install_once "$tools_dir/sysroot-$1" unpack_packages "$1" "${sysroot_packages[@]}"
  configure "$1"
}

# install_board PROCESSOR
# A small board's Debian, for tests/arm/test_board.py: the least Mono, its embedding library, and an OpenCL device.
install_board() {
  install_once "$tools_dir/board-$1" unpack_packages "$1" libmonosgen-2.0-1 mono-runtime ocl-icd-libopencl1 oclgrind
  # Debian's NumPy is too old for the wheel.
  if [[ $1 == arm64 ]] && have micromamba; then
    install_once "$tools_dir/python-arm64" conda_create --platform linux-aarch64 --no-pyc python=3.11 'numpy>=2'
  fi
}

# test_arm [--quick]
test_arm() {
  install_packages "${test_packages[@]}" "${arm_packages[@]}"
  pack "$@"
  configure_with_tests native
  build native --target case_harness
  local processor
  for processor in $(arm_processors "$@"); do
    install_board "$processor"
    configure_with_tests "$processor"
    build "$processor" --target conformance_tests devicelib_tests saxpy_example
    test_build "$processor" --tests-regex '^native\.(abi|c_example|cpu|linkage)$|^devicelib\.'
  done
  test_dist arm "$@"
}
