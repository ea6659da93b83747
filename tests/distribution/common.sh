#!/usr/bin/env bash
# Gives $source, $build, and $work: a current folder outside the checkout that is removed afterwards.
set -euo pipefail
source=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export DIORAMA_HOME=$work/home DIORAMA_PLUGIN_PATH="" source build

install_host_and_sdk() {
    for component in host sdk; do cmake --install "$build" --prefix "$work/prefix" --component $component >/dev/null; done
    export PATH=$work/prefix/bin:$PATH PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
}

# Unoptimised and in few pieces: only whether it builds matters. Each builds the kit, so they share it through ccache.
build_project() {
    local -x CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$work
    cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_UNITY_BUILD=ON \
        -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 --no-warn-unused-cli >/dev/null
    ninja -C "$2" --quiet -j 1
}
