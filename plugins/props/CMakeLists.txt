cmake_minimum_required(VERSION 3.25)
project(diorama_props LANGUAGES CXX)
if(NOT TARGET Diorama::sdk)
    find_package(Diorama 1 REQUIRED)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(PROPS_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL cairo polyclipping pugixml libxxhash)

diorama_add_library(props_model SOURCES model LINK PkgConfig::PROPS_LIBRARIES)
diorama_add_plugin(props SOURCES plugin.cpp library commands panels LINK props_model DATA examples)
