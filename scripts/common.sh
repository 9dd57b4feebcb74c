# Folders and helpers that the other scripts share.

readonly build_dir=$root/build
readonly stage_dir=$build_dir/stage
readonly tools_dir=$build_dir/tools

say() { printf '==> %s\n' "$*" >&2; }

# Prints each argument on a line of its own, and ends the run.
fail() {
  printf 'build.sh: %s\n' "$1" >&2
  shift
  if (($#)); then printf '  %s\n' "$@" >&2; fi
  exit 1
}

have() { command -v "$1" >/dev/null; }

# prepend_path VARIABLE FOLDER
prepend_path() { export "$1=$2${!1:+:${!1}}"; }

# install_once FOLDER INSTALLER [PACKAGE…]
# Runs `INSTALLER FOLDER PACKAGE…` unless FOLDER already holds a finished install of just those packages.
install_once() {
  local folder=$1 installer=$2
  shift 2
  local stamp=$folder/.installed
  if [[ -f $stamp && $(<"$stamp") == "$*" ]]; then return; fi
  rm -rf -- "$folder"
  mkdir -p -- "$tools_dir"
  "$installer" "$folder" "$@"
  printf '%s\n' "$*" >"$stamp"
}

# conda_create FOLDER PACKAGE…
conda_create() {
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$@"
}
