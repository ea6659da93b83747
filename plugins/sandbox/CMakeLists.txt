cmake_minimum_required(VERSION 3.25)
project(diorama_sandbox LANGUAGES CXX)
if(NOT TARGET Diorama::sdk)
    find_package(Diorama 1 REQUIRED)
endif()

find_package(box2d CONFIG REQUIRED GLOBAL)
find_package(GIF REQUIRED GLOBAL)

diorama_add_library(sandbox_model SOURCES model LINK box2d::box2d GIF::GIF)
diorama_add_plugin(sandbox SOURCES plugin.cpp commands panels LINK sandbox_model DATA examples)
