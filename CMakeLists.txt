cmake_minimum_required(VERSION 3.25)
project(Diorama VERSION 1.0.0 LANGUAGES C CXX)

set(DIORAMA_PLUGINS "dungeon;prefab;props;sandbox" CACHE STRING "The bundled plugins to build")
option(DIORAMA_TESTS "Build the tests and benchmarks" OFF)

include(cmake/compiler.cmake)

add_subdirectory(sdk)
add_subdirectory(host)
add_custom_target(product DEPENDS diorama)
foreach(plugin IN LISTS DIORAMA_PLUGINS)
    add_subdirectory(plugins/${plugin})
    add_dependencies(product ${plugin}_plugin)
endforeach()
add_subdirectory(packaging)

if(DIORAMA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
