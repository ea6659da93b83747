#!/usr/bin/env bash
# Unpacked elsewhere, the packages and the archive edit and save their examples.
# shellcheck source=tests/distribution/common.sh
source "$(dirname "$0")/common.sh"
DIORAMA_PACKAGES=$work "$source/tools/package"

edit_demo() {
    cp "$1/lib/diorama/dungeon/examples/demo.sfc" demo.sfc
    "$1/bin/diorama" dungeon add-object demo.sfc --room 0x31 --list 0 --id 0xFAF --x 20 --y 20
    [[ $(sha256sum <demo.sfc) != "$(sha256sum <"$1/lib/diorama/dungeon/examples/demo.sfc")" ]]
}

for package in *.deb; do dpkg-deb -x "$package" root; done
[[ -f root/usr/share/applications/diorama.desktop && -f root/usr/share/icons/hicolor/scalable/apps/diorama.svg ]]
edit_demo root/usr
[[ $(root/usr/bin/diorama plugins | grep -o '"loaded":true' | wc -l) == 4 ]]
for plugin in root/usr/lib/diorama/*.so; do root/usr/bin/diorama plugin validate "$plugin"; done

needs="$(dpkg-deb -f diorama_*.deb Depends Recommends) $(dpkg-deb -f diorama-dungeon_*.deb Depends Recommends)"
[[ $needs == *libglfw3* && $needs != *box2d* && $needs != *diorama-* ]]
[[ $(dpkg-deb -f diorama-sandbox_*.deb Depends) == *diorama-props* ]]

mkdir "moved é" && tar -xf ./*.tar.gz -C "moved é" --strip-components 1
edit_demo "moved é"
[[ $("moved é/bin/diorama" plugins) =~ ^\{\"plugins\":\[\{\"id\":\"dungeon\"[^{]*$ ]]
[[ $(ldd "moved é/bin/diorama") == *"bundled/libglfw"* ]]
[[ $(ls "moved é/lib/diorama/bundled") != *@(libc.|libdl|libpthread|libGL)* ]]
