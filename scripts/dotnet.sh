# The .NET 10 SDK, which Debian does not package: the one on the PATH, or else our own in build/tools/.

readonly dotnet_dir=$tools_dir/dotnet
# The layout of conda-forge's package, which the other installer follows.
readonly dotnet_root=$dotnet_dir/lib/dotnet

have_dotnet_10() { have dotnet && [[ $'\n'$(dotnet --list-sdks 2>/dev/null) == *$'\n'10.* ]]; }

use_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
  if [[ -f $dotnet_dir/.installed ]]; then
    export DOTNET_ROOT=$dotnet_root
    prepend_path PATH "$dotnet_root"
  fi
}

download_dotnet() {
  say "Installing the .NET 10 SDK in $1"
  if have micromamba; then
    conda_create "$@"
  else
    install_packages curl
    curl --fail --silent --show-error --location https://dot.net/v1/dotnet-install.sh |
      bash -s -- --channel 10.0 --install-dir "$dotnet_root" --no-path
  fi || fail "could not install the .NET 10 SDK." \
    "Get it from https://dot.net/download, put its dotnet on the PATH, and run this command again."
}

install_dotnet() {
  use_dotnet
  if have_dotnet_10; then return; fi
  install_packages ca-certificates libicu72 libssl3
  install_once "$dotnet_dir" download_dotnet dotnet-sdk=10
  use_dotnet
}
