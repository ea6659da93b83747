find_package(spdlog CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(glfw3 CONFIG REQUIRED)
# libGL is on every desktop, and libOpenGL is not.
set(OpenGL_GL_PREFERENCE LEGACY)
find_package(OpenGL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
pkg_check_modules(DESKTOP REQUIRED IMPORTED_TARGET GLOBAL xcb freetype2)
include(imgui.cmake)
include(icon_names.cmake)

diorama_add_library(host_library
    SOURCES platform core commands cli window
    LINK spdlog::spdlog CLI11::CLI11 PkgConfig::XXHASH PkgConfig::DESKTOP host_imgui ${CMAKE_DL_LIBS})
target_include_directories(host_library PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(host_library PRIVATE GLFW_INCLUDE_NONE DIORAMA_VERSION="${PROJECT_VERSION}")

add_executable(diorama main.cpp)
target_link_libraries(diorama PRIVATE host_library)
# Where the modder's archive keeps its libraries. An RPATH, unlike a RUNPATH, serves the plugins too.
set_target_properties(diorama PROPERTIES INSTALL_RPATH $ORIGIN/../lib/diorama/bundled)
target_link_options(diorama PRIVATE LINKER:--disable-new-dtags)
install(TARGETS diorama RUNTIME DESTINATION bin COMPONENT host)
