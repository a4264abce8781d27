#!/bin/bash
# Installs and packages a fresh clone of HEAD, deletes the clone, and uses what is left.
set -euo pipefail
trap 'echo "install-test: failed at line $LINENO: $BASH_COMMAND" >&2' ERR
# The clone is built as a user would build it, and not with this make's variables.
unset MAKEFLAGS MAKELEVEL CORPUS VARIANT PREFIX DESTDIR LIBDIR WIREFRAME_TOKEN

repository=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
cd "$scratch"

git clone --quiet "file://$repository" clone
make -s -C clone -j"$(nproc)" install PREFIX="$scratch/prefix"
make -s -C clone deb
mv clone/build/wireframe_*.deb package.deb
cp clone/docs/examples/{bracket.stl,render.c} .

echo "DESTDIR holds everything, and uninstall removes it"
make -s -C clone install DESTDIR="$scratch/staging area" PREFIX=/opt/wf
diff <(cd prefix && find . | sort) <(cd "staging area/opt/wf" && find . | sort)
grep -qx prefix=/opt/wf "staging area/opt/wf/lib/pkgconfig/wireframe.pc"
make -s -C clone uninstall DESTDIR="$scratch/staging area" PREFIX=/opt/wf
diff /dev/null <(find "staging area" ! -type d)
rm -rf clone

serves_and_renders() {
    "$1" render bracket.stl --view iso -o rendered.svg
    grep -q '<path' rendered.svg
    : >server.log
    "$1" serve --host 127.0.0.1 --port 0 >server.log 2>&1 &
    server=$!
    local origin
    for _ in $(seq 200); do
        origin=$(grep -om1 'http://127.0.0.1:[0-9]*' server.log) && break
        sleep 0.05
    done
    curl -fsS --noproxy '*' --data-binary @bracket.stl "$origin/render.svg?view=iso" | cmp - rendered.svg
    curl -fsS --noproxy '*' "$origin/" -o page.html
    grep -q 'id="stage"' page.html
    kill "$server"
    wait "$server"
    server=
}

echo "The installed program serves and renders"
serves_and_renders prefix/bin/wireframe

echo "The example builds with pkg-config, against either library"
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig
read -ra shared <<<"$(pkg-config --cflags --libs wireframe)"
read -ra static <<<"$(pkg-config --cflags --libs --static wireframe)"
cc render.c "${shared[@]}" -o shared
cc render.c "${static[@]/#-lwireframe/-l:libwireframe.a}" -o static
./shared <bracket.stl >shared.svg
grep -q '<path' shared.svg
./static <bracket.stl | cmp - shared.svg

echo "The shared library exports the header's functions and no others"
diff <(grep '^WF_API' prefix/include/wireframe.h | grep -o 'wf_[a-z_]*(' | tr -d '(' | sort) \
    <(nm -D --defined-only prefix/lib/libwireframe.so | cut -d' ' -f3 | sort)

echo "The man page has every flag of the help"
LC_ALL=C MANWIDTH=200 man --warnings -l prefix/share/man/man1/wireframe.1 >man.txt 2>man.warnings
diff /dev/null man.warnings
for command in serve render; do
    flags=$(prefix/bin/wireframe "$command" --help | grep -oE '^  --[a-z-]+')
    for flag in $flags; do
        grep -qE -- "^ +$flag( |\$)" man.txt
    done
done

echo "The package depends on the owner of each library that it links, and its program works"
dpkg-deb --extract package.deb unpacked
depends=$(dpkg-deb --field package.deb Depends)
libraries=$(objdump -p unpacked/usr/bin/wireframe | sed -n 's/^ *NEEDED *//p')
for library in $libraries; do
    owners=$(dpkg-query --search "*/$library" | cut -d: -f1)
    grep -qwF "$owners" <<<"$depends"
done
serves_and_renders unpacked/usr/bin/wireframe
echo "install-test: passed"
