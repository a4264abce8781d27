#!/bin/sh
# Usage: make_deb.sh WORK VERSION OUT. Packs what is installed under WORK/root into the folder OUT.
set -eu
umask 022
version=$2
out=$(realpath "$3")
cd "$1"

strip --strip-unneeded root/usr/bin/wireframe root/usr/lib/*/libwireframe.so."$version"
strip --strip-debug root/usr/lib/*/libwireframe.a
gzip -9n root/usr/share/man/man1/wireframe.1

mkdir debian root/DEBIAN
touch debian/control # dpkg-shlibdeps runs only in what looks like a source package
depends=$(dpkg-shlibdeps -O root/usr/bin/wireframe root/usr/lib/*/libwireframe.so."$version")

echo 'activate-noawait ldconfig' >root/DEBIAN/triggers
cat >root/DEBIAN/control <<END
Package: wireframe
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-The wireframe project}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk root/usr | cut -f1)
Depends: ${depends#shlibs:Depends=}
Section: graphics
Priority: optional
Description: turns 3D meshes into line drawings
 An HTTP service, a command and a C library that draw OBJ, STL, PLY, OFF, glTF
 and 3MF models as SVG, PNG or JSON, with exact hidden lines.
END
dpkg-deb --root-owner-group --build root "$out"
