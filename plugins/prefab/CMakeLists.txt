cmake_minimum_required(VERSION 3.25)
project(diorama_prefab LANGUAGES CXX)
if(NOT TARGET Diorama::sdk)
    find_package(Diorama 1 REQUIRED)
endif()

diorama_add_library(prefab_model SOURCES model)
diorama_add_plugin(prefab SOURCES plugin.cpp commands LINK prefab_model)
