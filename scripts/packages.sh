# The Debian packages that each command needs.

readonly compiler_packages=(
  ccache clang-22 cmake lld-22 llvm-22 ninja-build swig
  libcli11-dev libfmt-dev libzstd-dev llvm-22-dev nlohmann-json3-dev opencl-c-headers zlib1g-dev
)
readonly test_packages=(
  libgmock-dev libgtest-dev libmpfr-dev locales
  libmono-microsoft-csharp4.0-cil libmono-system-core4.0-cil libmonosgen-2.0-1 mono-runtime
  ocl-icd-libopencl1 oclgrind pocl-opencl-icd
  libclblast1 libfftw3-double3 libfftw3-single3 libopenblas0-pthread
)
readonly lint_packages=(clang-format-22 clang-tidy-22 shellcheck)
readonly sanitizer_packages=(libclang-rt-22-dev)
readonly arm_packages=(qemu-user)
readonly consumer_packages=(git mono-mcs mono-xbuild pkgconf)

missing_packages() {
  local installed package
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep --quiet --line-regexp --fixed-strings "installed $package" <<<"$installed" || echo "$package"
  done
}

install_packages() {
  have apt-get || fail "this system has no apt-get. Install its equivalents of these Debian 12 packages:" "$*" \
    "Then build with plain CMake, as docs/building.md shows."

  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0

  local by_hand="apt-get update && apt-get install --no-install-recommends ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes -o DPkg::Lock::Timeout=120)
  if ((EUID != 0)); then
    have sudo || fail "some Debian packages are missing, and so is sudo. As root, run:" "$by_hand"
    apt=(sudo "${apt[@]}")
  fi

  say "Installing Debian packages: ${missing[*]}"
  # One broken third-party source fails the update, yet seldom the install.
  "${apt[@]}" update || true
  "${apt[@]}" install --no-install-recommends "${missing[@]}" ||
    fail "could not install some Debian packages. As root, run:" "$by_hand" \
      "On Debian 12, LLVM 22 needs bookworm-security among apt's sources."
}
