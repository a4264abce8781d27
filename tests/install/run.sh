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
make -s -C clone -j"$(nproc)" deb deb-cad
mv clone/build/wireframe_*.deb package.deb
mv clone/build/wireframe-cad_*.deb add-on.deb
PYTHONPATH=clone/tests/cad python3 -B - <<'END'
import draco_files, iges_files, step_files
for name, data in (("draco.glb", draco_files.tetrahedron()), ("block.step", step_files.block()),
                   ("block.iges", iges_files.block())):
    with open(name, "wb") as file:
        file.write(data)
END
cp clone/docs/examples/{bracket.stl,render.c} .

echo "DESTDIR holds everything, and uninstall removes it"
make -s -C clone install-cad PREFIX="$scratch/prefix"
make -s -C clone install install-cad DESTDIR="$scratch/staging area" PREFIX=/opt/wf
diff <(cd prefix && find . | sort) <(cd "staging area/opt/wf" && find . | sort)
grep -qx prefix=/opt/wf "staging area/opt/wf/lib/pkgconfig/wireframe.pc"
make -s -C clone uninstall DESTDIR="$scratch/staging area" PREFIX=/opt/wf
diff /dev/null <(find "staging area" ! -type d)
rm -rf clone

draws() {
    "$1" render "$2" -o drawn.svg
    grep -q '<path' drawn.svg
}

serves_and_renders() {
    "$1" render bracket.stl --view iso -o rendered.svg
    grep -q '<path' rendered.svg
    draws "$1" draco.glb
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
ln -s prefix/bin/wireframe linked
draws ./linked block.step

echo "The example builds with pkg-config, against either library"
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig
read -ra shared <<<"$(pkg-config --cflags --libs wireframe)"
read -ra static <<<"$(pkg-config --cflags --libs --static wireframe)"
cc render.c "${shared[@]}" -o shared
cc render.c "${static[@]/#-lwireframe/-l:libwireframe.a}" -o static
./shared <bracket.stl >shared.svg
grep -q '<path' shared.svg
./static <bracket.stl | cmp - shared.svg

echo "The shared library finds the converters under its own prefix"
for file in draco.glb block.step; do
    ./shared <"$file" >shared.svg
    grep -q '<path' shared.svg
done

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

# Unpacks a package, which must depend on the owner of each library that its programs link.
unpack() {
    dpkg-deb --extract "$1" unpacked
    local depends libraries owners
    depends=$(dpkg-deb --field "$1" Depends)
    shift
    libraries=$(cd unpacked/usr && objdump -p "$@" | sed -n 's/^ *NEEDED *//p' | sort -u)
    for library in $libraries; do
        owners=$(dpkg-query --search "*/$library" | cut -d: -f1)
        grep -qwF "$owners" <<<"$depends"
    done
}

echo "The package has what it needs, and no CAD kernel"
unpack package.deb bin/wireframe libexec/wireframe/wireframe-draco
serves_and_renders unpacked/usr/bin/wireframe
diff /dev/null <(dpkg-deb --field package.deb Depends | grep occt)

echo "With the add-on's package it reads STEP and IGES"
unpack add-on.deb libexec/wireframe/wireframe-{step,iges}
dpkg-deb --field add-on.deb Depends | grep -qF "wireframe (= $(dpkg-deb --field package.deb Version))"
for program in unpacked/usr/libexec/wireframe/wireframe-{step,iges}; do
    grep -q 'libstdc++.* => .*/unpacked/' <(ldd "$program")
done
draws unpacked/usr/bin/wireframe block.step
draws unpacked/usr/bin/wireframe block.iges
echo "install-test: passed"
