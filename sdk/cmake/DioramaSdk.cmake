# The SDK's targets and functions, in this repository and once installed.

# Diorama::sdk is the C headers. Diorama::kit adds the C++ wrapper and the kit, built with the plugin's own compiler.
function(diorama_define_sdk include_folder kit_folder)
    add_library(diorama_sdk INTERFACE)
    add_library(Diorama::sdk ALIAS diorama_sdk)
    target_include_directories(diorama_sdk INTERFACE ${include_folder})

    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    if(NOT "CXX" IN_LIST languages)
        return()
    endif()
    find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json GLOBAL)
    find_package(fmt CONFIG REQUIRED GLOBAL)
    find_package(Threads REQUIRED GLOBAL)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(PNG_CODECS REQUIRED IMPORTED_TARGET GLOBAL spng libdeflate)
    add_library(diorama_kit_libraries INTERFACE)
    target_link_libraries(diorama_kit_libraries INTERFACE Diorama::sdk Boost::json fmt::fmt Threads::Threads)
    target_compile_features(diorama_kit_libraries INTERFACE cxx_std_20)

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${kit_folder}/*.cpp)
    add_library(diorama_kit STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(Diorama::kit ALIAS diorama_kit)
    target_link_libraries(diorama_kit PUBLIC diorama_kit_libraries PRIVATE PkgConfig::PNG_CODECS)
    _diorama_compile(diorama_kit)
endfunction()

function(_diorama_compile target)
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    if(TARGET diorama_precompiled)
        target_precompile_headers(${target} REUSE_FROM diorama_precompiled)
    else()
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
endfunction()

# Each of SOURCES is a file, or a folder that stands for the C and C++ files below it.
function(_diorama_expand_sources result)
    set(files "")
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source)
        if(IS_DIRECTORY ${source})
            file(GLOB_RECURSE source CONFIGURE_DEPENDS ${source}/*.cpp ${source}/*.c)
        endif()
        list(APPEND files ${source})
    endforeach()
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# diorama_add_library(NAME SOURCES ... [LINK ...]): a static part of a plugin, such as a model that tests link too.
function(diorama_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    _diorama_expand_sources(files ${arg_SOURCES})
    add_library(${name} STATIC ${files})
    target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC Diorama::kit ${arg_LINK})
    _diorama_compile(${name})
endfunction()

# diorama_add_plugin(ID SOURCES ... [LINK ...] [DATA FOLDER...]) makes the target ID_plugin, whose file is ID.so.
# DATA folders are copied into the plugin's data folder, which the property DIORAMA_DATA names. All are installed.
function(diorama_add_plugin id)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;DATA")
    if(NOT DIORAMA_PLUGIN_OUTPUT)
        set(DIORAMA_PLUGIN_OUTPUT ${CMAKE_BINARY_DIR}/plugins)
    endif()
    set(target ${id}_plugin)
    set(data ${DIORAMA_PLUGIN_OUTPUT}/${id})
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    _diorama_expand_sources(files ${arg_SOURCES})
    add_library(${target} MODULE ${files})
    set_target_properties(${target} PROPERTIES
        PREFIX "" OUTPUT_NAME ${id} LIBRARY_OUTPUT_DIRECTORY ${DIORAMA_PLUGIN_OUTPUT} DIORAMA_DATA ${data}
        DEFINE_SYMBOL "" LINK_DEPENDS ${exports} C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE Diorama::sdk ${arg_LINK})
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:-z,defs LINKER:--as-needed)
    if(files MATCHES "\\.cpp(;|$)")
        target_link_libraries(${target} PRIVATE Diorama::kit)
        _diorama_compile(${target})
    endif()

    foreach(folder IN LISTS arg_DATA)
        file(GLOB_RECURSE contents CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*)
        set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${id}_${folder}.stamp)
        add_custom_command(OUTPUT ${stamp} DEPENDS ${contents} COMMENT "Copying ${id}/${folder}" VERBATIM
            COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${data}/${folder}
            COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
        target_sources(${target} PRIVATE ${stamp})
    endforeach()

    if(DEFINED DIORAMA_INSTALL_PLUGINS AND NOT DIORAMA_INSTALL_PLUGINS)
        return()
    endif()
    install(TARGETS ${target} LIBRARY DESTINATION lib/diorama COMPONENT ${id})
    install(DIRECTORY ${data} DESTINATION lib/diorama COMPONENT ${id} OPTIONAL)
endfunction()
