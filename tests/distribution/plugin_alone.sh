#!/usr/bin/env bash
# A bundled plugin's folder builds by itself against an installed SDK, and is valid.
# shellcheck source=tests/distribution/common.sh
source "$(dirname "$0")/common.sh"
install_host_and_sdk

cp -r "$source/plugins/$2" plugin
build_project plugin build
diorama --plugin-path "$build/lib/diorama" plugin validate "build/plugins/$2.so"
