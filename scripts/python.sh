# A private Python in build/tools/, since Debian 12's has NumPy 1.

readonly python_dir=$tools_dir/python
readonly python_packages=(
  'numpy>=2,<3' numba pillow pip pybind11 scikit-build-core
  dask distributed ipython mypy pytest ruff
)

create_python() {
  local folder=$1
  shift
  say "Installing Python packages in $folder"
  if have micromamba; then
    conda_create "$folder" python=3.12 "$@"
  else
    install_packages python3-dev python3-venv
    /usr/bin/python3 -m venv "$folder" && "$folder/bin/python3" -m pip install --quiet "$@"
  fi || fail "could not install these Python packages: $*" \
    "They come from conda-forge if micromamba is on the PATH, and else through pip. Check that one of them works."
}

install_python() { install_once "$python_dir" create_python "${python_packages[@]}"; }

# The other Pythons, which only build and test their wheels. Without micromamba there is only Debian's.
wheel_python_versions() { if have micromamba; then echo 3.11 3.12 3.13 3.14; else echo 3.11; fi; }

wheel_python() { if have micromamba; then echo "$python_dir-$1/bin/python3"; else echo "$python_dir/bin/python3"; fi; }

install_wheel_python() {
  have micromamba || return 0
  install_once "$python_dir-$1" conda_create "python=$1" 'numpy>=2,<3' pip pybind11 scikit-build-core
}

# Never call this before a CMake configure: find_package would search the environment's libraries too.
use_python() { prepend_path PATH "$python_dir/bin"; }
