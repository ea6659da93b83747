diorama_add_test(kit_test SOURCES kit abi/abi_test.cpp)

# The C headers compile strictly as each language that is promised, and each by itself.
file(GLOB c_headers RELATIVE ${PROJECT_SOURCE_DIR}/sdk/include ${PROJECT_SOURCE_DIR}/sdk/include/diorama/*.h)
list(TRANSFORM c_headers PREPEND ${PROJECT_SOURCE_DIR}/sdk/include/)
set(strictly -fsyntax-only -Wall -Wextra -pedantic-errors -Werror -I${PROJECT_SOURCE_DIR}/sdk/include)
add_test(NAME headers_c11 COMMAND ${CMAKE_C_COMPILER} -x c -std=c11 ${strictly} ${c_headers})
foreach(standard 17 20)
    add_test(NAME headers_cpp${standard} COMMAND ${CMAKE_CXX_COMPILER} -x c++ -std=c++${standard} ${strictly} ${c_headers})
endforeach()

# The templates, and with the C one a plugin as it was built for 1.0.
set(DIORAMA_INSTALL_PLUGINS OFF)
set(DIORAMA_PLUGIN_OUTPUT ${PROJECT_BINARY_DIR}/tests/fixtures/frozen)
diorama_add_plugin(sample SOURCES ${PROJECT_SOURCE_DIR}/sdk/templates/c/plugin.c)
target_include_directories(sample_plugin BEFORE PRIVATE abi/1.0)
diorama_add_library(cpp_template SOURCES ${PROJECT_SOURCE_DIR}/sdk/templates/cpp/plugin.cpp)
diorama_add_library(dungeon_template SOURCES ${PROJECT_SOURCE_DIR}/sdk/templates/dungeon/plugin.cpp)
add_dependencies(kit_test sample_plugin diorama)
