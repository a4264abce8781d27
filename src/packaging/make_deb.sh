#!/bin/sh
# Usage: make_deb.sh PACKAGE WORK VERSION OUT. Packs what is installed under WORK/root into the
# folder OUT. The package's description is in PACKAGE.control, beside this script.
set -eu
umask 022
package=$1
version=$3
out=$(realpath "$4")
fields=$(sed "s/@VERSION@/$version/" "$(dirname "$0")/$package.control")
cd "$2"
mkdir debian root/DEBIAN

set -- root/usr/libexec/wireframe/*
if [ "$package" = wireframe ]; then
    set -- "$@" root/usr/bin/wireframe root/usr/lib/*/libwireframe.so."$version"
    strip --strip-debug root/usr/lib/*/libwireframe.a
    gzip -9n root/usr/share/man/man1/wireframe.1
    echo 'activate-noawait ldconfig' >root/DEBIAN/triggers
fi
strip --strip-unneeded "$@"

touch debian/control # dpkg-shlibdeps runs only in what looks like a source package
# The compiler's own libraries need not come from a package.
printf '%s\n' 'libstdc++ 6 libstdc++6' 'libgcc_s 1 libgcc-s1' >debian/shlibs.local
libraries=$(dpkg-shlibdeps -O "$@")

cat >root/DEBIAN/control <<END
Package: $package
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-The wireframe project}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk root/usr | cut -f1)
Section: graphics
Priority: optional
$(echo "$fields" | sed "s#@LIBRARIES@#${libraries#shlibs:Depends=}#")
END
dpkg-deb --root-owner-group --build root "$out"
