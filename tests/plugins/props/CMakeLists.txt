diorama_add_test(props_test SOURCES model commands window LINK props_model)
add_dependencies(props_test product)
diorama_add_benchmark(props_bench SOURCES bench LINK props_model)
add_dependencies(props_bench product)

# A third party's plugin, kept out of the folder that the host searches and installs.
add_library(props_probe MODULE probe/probe.cpp)
set_target_properties(props_probe PROPERTIES PREFIX "" DEFINE_SYMBOL "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/props_probe)
target_link_libraries(props_probe PRIVATE Diorama::kit)
add_dependencies(props_test props_probe)
