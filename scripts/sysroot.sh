# Unpacks Debian's packages for another processor into a folder, for the cross compiler and for qemu-user.

# download_packages STATE PROCESSOR PACKAGE…
# Downloads with an apt state of its own, which needs neither root nor a foreign dpkg architecture.
download_packages() {
  local state=$1 processor=$2
  shift 2
  mkdir -p "$state/lists/partial" "$state/archives/partial"
  : >"$state/status"
  # A configuration file is read after the system's, so it can drop their hooks, which would act on the host.
  cat >"$state/apt.conf" <<END
APT::Architecture "$processor";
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
    fail "could not download Debian's $processor packages: $*" \
      "apt's sources must offer $processor for bookworm and bookworm-security."
}

# unpack_packages FOLDER PROCESSOR PACKAGE…
unpack_packages() {
  local sysroot=$1 processor=$2 archive link
  shift 2
  say "Unpacking Debian's $processor packages in $sysroot"
  download_packages "$sysroot/.apt" "$processor" "$@"
  # One folder of libraries, as on Debian 12. Under qemu the loader forgets a folder in which its first search fails.
  mkdir -p "$sysroot/usr/lib"
  ln --symbolic usr/lib "$sysroot/lib"
  for archive in "$sysroot"/.apt/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$archive" | tar --extract --keep-directory-symlink --directory "$sysroot"
  done
  rm -r -- "$sysroot/.apt"
  # An absolute link would lead out to the host's files.
  while IFS= read -r -d '' link; do
    ln --symbolic --force --no-dereference -- "$sysroot$(readlink -- "$link")" "$link"
  done < <(find "$sysroot" -lname '/*' ! -lname "$sysroot/*" -print0)
}
