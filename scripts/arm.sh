# Tests on 32-bit ARM, so that nothing comes to assume 64-bit pointers.

# cmake/ArmhfToolchain.cmake names this folder too.
readonly sysroot_dir=$tools_dir/sysroot-armhf
readonly sysroot_packages=(
  libfmt-dev libgmock-dev libgtest-dev libmpfr-dev libstdc++-12-dev libzstd-dev llvm-22-dev opencl-c-headers zlib1g-dev
)

# Downloads with an apt state of its own, which needs neither root nor a foreign dpkg architecture.
download_armhf_packages() {
  local state=$1
  shift
  mkdir -p "$state/lists/partial" "$state/archives/partial"
  : >"$state/status"
  # A configuration file is read after the system's, so it can drop their hooks, which would act on the host.
  cat >"$state/apt.conf" <<END
APT::Architecture "armhf";
#clear APT::Architectures;
#clear APT::Update;
APT::Sandbox::User "$(id --user --name)";
Dir::Cache "$state";
Dir::State "$state";
Dir::State::status "$state/status";
Debug::NoLocking "true";
END
  local apt=(apt-get --config-file "$state/apt.conf" -qq)
  "${apt[@]}" update || true
  "${apt[@]}" install --download-only --no-install-recommends "$@" ||
    fail "could not download Debian's armhf packages: $*" \
      "apt's sources must offer armhf for bookworm and bookworm-security."
}

create_sysroot() {
  local sysroot=$1 archive link
  shift
  say "Unpacking Debian's armhf libraries in $sysroot"
  download_armhf_packages "$sysroot/.apt" "$@"
  for archive in "$sysroot"/.apt/archives/*.deb; do
    dpkg-deb --extract "$archive" "$sysroot"
  done
  rm -r -- "$sysroot/.apt"
  # An absolute link would lead out to the host's files.
  while IFS= read -r -d '' link; do
    ln --symbolic --force --no-dereference -- "$sysroot$(readlink -- "$link")" "$link"
  done < <(find "$sysroot" -lname '/*' ! -lname "$sysroot/*" -print0)
}

test_arm() {
  set_up "${arm_packages[@]}"
  install_once "$sysroot_dir" create_sysroot "${sysroot_packages[@]}"
  configure_with_tests armhf
  build armhf --target conformance_tests devicelib_tests saxpy_example
  test_build armhf --tests-regex '^native\.(abi|c_example|cpu|linkage)$|^devicelib\.'
}
