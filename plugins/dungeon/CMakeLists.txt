cmake_minimum_required(VERSION 3.25)
project(diorama_dungeon LANGUAGES CXX)
if(NOT TARGET Diorama::sdk)
    find_package(Diorama 1 REQUIRED)
endif()
find_package(ZLIB REQUIRED)

diorama_add_library(dungeon_model SOURCES model storage sharing LINK ZLIB::ZLIB)
diorama_add_library(dungeon_engine SOURCES engine checks LINK dungeon_model)
diorama_add_library(dungeon_emulator SOURCES emulator playtest LINK dungeon_engine ${CMAKE_DL_LIBS})

diorama_add_plugin(dungeon
    SOURCES
        plugin.cpp
        commands
        panels
    LINK
        dungeon_emulator
    DATA
        examples
)

add_subdirectory(demo)
add_dependencies(dungeon_plugin dungeon_demo)
