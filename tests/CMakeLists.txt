find_package(GTest CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)

# Builds the host and the plugins that are switched on.
add_custom_target(product)
add_dependencies(product diorama)
foreach(plugin IN LISTS DIORAMA_PLUGINS)
    if(TARGET ${plugin}_plugin)
        add_dependencies(product ${plugin}_plugin)
    endif()
endforeach()

diorama_add_library(test_support SOURCES support)
file(RELATIVE_PATH source_from_build ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
set_source_files_properties(support/files.cpp PROPERTIES COMPILE_DEFINITIONS SOURCE_FROM_BUILD="${source_from_build}")

function(_diorama_add_runner name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    _diorama_expand_sources(files ${arg_SOURCES})
    add_executable(${name} ${files})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE test_support ${arg_LINK})
    _diorama_compile(${name})
endfunction()

# diorama_add_test(NAME SOURCES ... [LINK ...]): a GoogleTest program.
function(diorama_add_test name)
    _diorama_add_runner(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
    # Tests are not timed, and optimising GoogleTest's macros triples the time to build them.
    target_compile_options(${name} PRIVATE -O0)
    set_target_properties(${name} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM test_precompiled)
    add_dependencies(${name} test_precompiled)
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

add_library(test_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
get_target_property(library_headers diorama_precompiled PRECOMPILE_HEADERS)
target_precompile_headers(test_precompiled PRIVATE ${library_headers} <random> <gmock/gmock.h>)
target_link_libraries(test_precompiled PRIVATE diorama_kit_libraries GTest::gmock)
target_compile_options(test_precompiled PRIVATE -O0)

# diorama_add_benchmark(NAME_bench SOURCES ... [LINK ...]): a Google Benchmark program, which tools/bench runs.
add_custom_target(benchmarks)
function(diorama_add_benchmark name)
    _diorama_add_runner(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE benchmark::benchmark_main)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(benchmarks ${name})
endfunction()

add_subdirectory(host)
add_subdirectory(sdk)
foreach(plugin IN LISTS DIORAMA_PLUGINS)
    add_subdirectory(plugins/${plugin})
endforeach()
