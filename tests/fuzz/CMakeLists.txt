# The targets reach into every model, and into those of the host's readers that need no host.
set(models dungeon_engine prefab_drawing props_model sandbox_model)
foreach(model IN LISTS models)
    if(NOT TARGET ${model})
        return()
    endif()
endforeach()

set(host ${PROJECT_SOURCE_DIR}/host)
diorama_add_library(fuzz_host_readers
    SOURCES ${host}/core/journal_format.cpp ${host}/window/shell/dock_layout.cpp ${host}/window/system/keys.cpp
    LINK PkgConfig::XXHASH)
target_include_directories(fuzz_host_readers PUBLIC ${host})
target_compile_definitions(fuzz_host_readers PRIVATE GLFW_INCLUDE_NONE)
set(libraries fuzz_host_readers ${models})

diorama_add_test(fuzz_replay_test SOURCES replay_test.cpp targets LINK ${libraries})
add_dependencies(fuzz_replay_test dungeon_demo)

# Only the fuzz preset can link this.
_diorama_add_runner(fuzzer SOURCES fuzzer.cpp mutations.cpp targets LINK ${libraries} GTest::gmock)
set_target_properties(fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
add_dependencies(fuzzer dungeon_demo)
