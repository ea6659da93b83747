# How this repository's own code is compiled.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(DIORAMA_PLUGIN_OUTPUT ${PROJECT_BINARY_DIR}/lib/diorama)

# Designated initialisers leave members out on purpose. Fused multiplication would make results differ by processor.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fPIC -fvisibility=hidden -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ 12 raises these inside the standard library's own strings and containers.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
    if(CMAKE_UNITY_BUILD)
        # It takes each joined source file for a header.
        add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
    endif()
endif()
add_link_options(LINKER:--as-needed)

# Joining files by eights halves the time of a first build. It would slow the targets kept apart by a tenth.
# This comes after the options, so that every warning stays on.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 8)
    set(DIORAMA_KEPT_APART diorama_kit prefab_model prefab_drawing)
endif()

# Library headers take a third of the time to compile a file, so all our targets share one precompiled copy.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(diorama_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_precompile_headers(diorama_precompiled PRIVATE
    <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <optional> <set>
    <span> <string> <unordered_map> <unordered_set> <variant> <vector> <boost/json/value.hpp> <fmt/core.h>)
target_link_libraries(diorama_precompiled PRIVATE diorama_kit_libraries)

# Whatever makes a header at build time is a dependency of this, so that lint can run without a build.
add_custom_target(generated)
