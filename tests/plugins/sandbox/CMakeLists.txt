set(standalone ${PROJECT_SOURCE_DIR}/plugins/sandbox/standalone)
add_executable(run_stage ${standalone}/run_stage.cpp)
target_link_libraries(run_stage PRIVATE box2d::box2d Boost::json)
set_target_properties(run_stage PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_library(sandbox_listener MODULE listener.cpp)
target_link_libraries(sandbox_listener PRIVATE Diorama::kit)
target_link_options(sandbox_listener PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/sdk/cmake/exports.map)
set_target_properties(sandbox_listener PROPERTIES PREFIX "" OUTPUT_NAME listener DEFINE_SYMBOL "")

diorama_add_test(sandbox_test SOURCES model commands window LINK sandbox_model)
add_dependencies(sandbox_test run_stage sandbox_listener)
diorama_add_benchmark(sandbox_bench SOURCES bench LINK sandbox_model)
