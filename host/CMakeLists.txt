find_package(spdlog CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

diorama_add_library(host_library
    SOURCES platform core commands cli window
    LINK spdlog::spdlog CLI11::CLI11 PkgConfig::XXHASH ${CMAKE_DL_LIBS})
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")

add_executable(diorama main.cpp)
target_link_libraries(diorama PRIVATE host_library)
install(TARGETS diorama RUNTIME DESTINATION bin COMPONENT host)
