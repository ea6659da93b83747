# The demo cartridge: art packed by a small tool, then one assembly unit placed by the linker file.
find_program(CA65 ca65 REQUIRED)
find_program(LD65 ld65 REQUIRED)

add_executable(dungeon_demo_tool tool/main.cpp tool/art.cpp)
target_link_libraries(dungeon_demo_tool PRIVATE dungeon_model)
set_target_properties(dungeon_demo_tool PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

if(NOT DIORAMA_PLUGIN_OUTPUT)
    set(DIORAMA_PLUGIN_OUTPUT ${CMAKE_BINARY_DIR}/plugins)
endif()
set(folder ${DIORAMA_PLUGIN_OUTPUT}/dungeon/examples)
file(GLOB art CONFIGURE_DEPENDS art/*.txt)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.s *.inc *.cfg)

add_custom_command(OUTPUT ${folder}/demo.sfc DEPENDS dungeon_demo_tool ${art} ${sources}
    COMMENT "Assembling the demo cartridge" VERBATIM
    COMMAND dungeon_demo_tool pack art.inc ${art}
    COMMAND ${CA65} -I ${CMAKE_CURRENT_BINARY_DIR} -o cartridge.o ${CMAKE_CURRENT_SOURCE_DIR}/cartridge.s
    COMMAND ${LD65} -C ${CMAKE_CURRENT_SOURCE_DIR}/cartridge.cfg -o cartridge.bin cartridge.o
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND dungeon_demo_tool seal ${folder}/demo.sfc cartridge.bin)
set(names ${CMAKE_CURRENT_SOURCE_DIR}/../examples/demo.diorama.json)
add_custom_command(OUTPUT ${folder}/expanded.sfc DEPENDS ${folder}/demo.sfc ${names}
    COMMENT "Expanding the demo cartridge" VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${names} ${folder}/expanded.diorama.json
    COMMAND dungeon_demo_tool expand ${folder}/expanded.sfc ${folder}/demo.sfc)
add_custom_target(dungeon_demo ALL DEPENDS ${folder}/expanded.sfc)
