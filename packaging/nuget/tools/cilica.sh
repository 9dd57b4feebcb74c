#!/bin/sh
# Runs this package's `cilica` command for this machine.
set -eu

case $(uname -sm) in
  'Linux x86_64') runtime=linux-x64 ;;
  'Linux aarch64') if [ "$(getconf LONG_BIT)" = 64 ]; then runtime=linux-arm64; else runtime=linux-arm; fi ;;
  'Linux armv'[78]*) runtime=linux-arm ;;
  *)
    echo "The cilica command does not run on $(uname -sm) yet." >&2
    exit 126
    ;;
esac

tools=$(dirname -- "$0")
# Some ways to unpack a package lose the files' modes.
for program in "$tools/$runtime"/*; do
  [ -x "$program" ] || chmod +x "$program"
done
# The command asks for the library by its soname, and a package can hold no link of that name.
LD_LIBRARY_PATH=$tools/../runtimes/$runtime/native${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} LD_PRELOAD=libcilica.so \
  exec "$tools/$runtime/cilica" "$@"
