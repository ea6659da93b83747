#!/usr/bin/env bash
# The templates and the tutorial build against an installed SDK, by CMake and by pkg-config, and load.
# shellcheck source=tests/distribution/common.sh
source "$(dirname "$0")/common.sh"
install_host_and_sdk

for language in c cpp; do
    diorama-new-plugin "My tally-$language" --language $language >/dev/null
    build_project "My tally-$language" "build-$language"
    ctest --test-dir "build-$language" --output-on-failure
done

cmake --install "$build" --prefix "$work/prefix" --component dungeon >/dev/null
diorama-new-plugin crowds --extend dungeon >/dev/null
build_project crowds build-crowds
ctest --test-dir build-crowds --output-on-failure
rm -r "$work/prefix/lib/diorama" # below, the build's own plugins are used

read -ra c_flags <<<"$(pkg-config --cflags --libs diorama)"
cc -shared "My tally-c/plugin.c" -o my-tally-c.so "${c_flags[@]}"
diorama plugin validate my-tally-c.so

# Each block of the tutorial that names its file is a whole plugin.
read -ra cpp_flags <<<"$(pkg-config --cflags --libs diorama-kit)"
awk '/^```/ { file = "" } /^\/\/ [a-z]+\.cpp$/ { file = $2 } file { print > file }' "$source/docs/writing-a-plugin.md"
mkdir tutorial
for file in *.cpp; do
    c++ -shared -Wall -Werror "$file" -o "tutorial/${file%.cpp}.so" "${cpp_flags[@]}"
    diorama --plugin-path "$build/lib/diorama" plugin validate "tutorial/${file%.cpp}.so"
done
[[ $(diorama --plugin-path tutorial hello greet --name Ada) == '{"message":"Hello, Ada"}' ]]
