# The .NET 11 SDK, which Debian does not package: the one on the PATH, or else our own in build/tools/.

readonly dotnet_dir=$tools_dir/dotnet

have_dotnet_11() { have dotnet && [[ $'\n'$(dotnet --list-sdks 2>/dev/null) == *$'\n'11.* ]]; }

use_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
  if [[ -f $dotnet_dir/.installed ]]; then
    export DOTNET_ROOT=$dotnet_dir
    prepend_path PATH "$dotnet_dir"
  fi
}

# download_dotnet FOLDER CHANNEL
download_dotnet() {
  say "Installing the .NET 11 SDK in $1"
  curl --fail --silent --show-error --location https://dot.net/v1/dotnet-install.sh |
    bash -s -- --channel "$2" --install-dir "$1" --no-path ||
    fail "could not install the .NET 11 SDK." \
      "Get it from https://dot.net/download, put its dotnet on the PATH, and run this command again."
}

install_dotnet() {
  use_dotnet
  if have_dotnet_11; then return; fi
  install_packages ca-certificates curl libicu72 libssl3
  install_once "$dotnet_dir" download_dotnet 11.0
  use_dotnet
}
