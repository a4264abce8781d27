#!/bin/sh
# Usage: gather.sh ROOT PROGRAM... Puts the programs at the top of ROOT, and the shared libraries
# that they need where they are on this system.
set -eu
root=$1
shift
install -D --strip -t "$root" "$@"
ldd "$@" | grep -o '/[^ ]* (' | tr -d ' (' | sort -u | xargs cp --dereference --parents -t "$root"
find "$root" -name 'lib*.so*' -exec strip --strip-unneeded {} +
