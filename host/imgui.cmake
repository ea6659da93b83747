# host_imgui: Dear ImGui with its OpenGL backend and GLFW, Debian's unless another is named.
set(DIORAMA_IMGUI_PREFIX "" CACHE PATH "Where a Dear ImGui 1.92 is installed, to use in place of the system's")

add_library(host_imgui INTERFACE)
if(DIORAMA_IMGUI_PREFIX)
    # Its own CMake files need Vulkan's headers.
    find_library(IMGUI_LIBRARY imgui REQUIRED PATHS ${DIORAMA_IMGUI_PREFIX}/lib NO_DEFAULT_PATH)
    # Its backends need the GLFW that it was built with.
    find_library(IMGUI_GLFW glfw REQUIRED PATHS ${DIORAMA_IMGUI_PREFIX}/lib NO_DEFAULT_PATH)
    target_link_libraries(host_imgui INTERFACE ${IMGUI_LIBRARY} ${IMGUI_GLFW} GL)
    # After the system's, so that the other libraries in that prefix stay out of the way.
    target_compile_options(host_imgui INTERFACE -idirafter${DIORAMA_IMGUI_PREFIX}/include)
else()
    pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui freetype2)
    find_path(IMGUI_BACKENDS imgui_impl_opengl3.h REQUIRED HINTS ${IMGUI_INCLUDE_DIRS} PATH_SUFFIXES backends)
    target_link_libraries(host_imgui INTERFACE PkgConfig::IMGUI glfw OpenGL::GL)
    target_include_directories(host_imgui SYSTEM INTERFACE ${IMGUI_BACKENDS})
endif()
