# cmake -DBUILD=... -DOUT=... -P archive.cmake: the modder's relocatable archive.
cmake_minimum_required(VERSION 3.25)
include(${BUILD}/CPackConfig.cmake)
cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
set(name diorama-dungeon-${CPACK_PACKAGE_VERSION}-linux-${processor})
set(root ${OUT}/${name})
file(REMOVE_RECURSE ${root})
foreach(component host dungeon)
    execute_process(COMMAND ${CMAKE_COMMAND} --install ${BUILD} --prefix ${root} --component ${component} --strip
        COMMAND_ERROR_IS_FATAL ANY)
endforeach()

# Copies a system file, with the licence of the package that it came from.
function(bundle file folder)
    cmake_path(GET file FILENAME file_name)
    file(REAL_PATH ${file} real)
    file(MAKE_DIRECTORY ${root}/${folder} ${root}/share/doc/diorama/licences)
    file(COPY_FILE ${real} ${root}/${folder}/${file_name})
    string(REGEX REPLACE "^/usr" "*" pattern ${real})
    execute_process(COMMAND dpkg-query -S ${pattern} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" package ${owner})
    file(COPY_FILE /usr/share/doc/${package}/copyright ${root}/share/doc/diorama/licences/${package})
endfunction()

# What is left out is on every desktop, and must match its drivers and its C library.
file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR libraries
    EXECUTABLES ${root}/bin/diorama MODULES ${root}/lib/diorama/dungeon.so
    PRE_EXCLUDE_REGEXES "^(ld-|lib(c|m|dl|rt|pthread)\\.|libstdc|libgcc|libz\\.|libGL|libX|libxcb|libfreetype)")
foreach(library IN LISTS libraries)
    bundle(${library} lib/diorama/bundled)
endforeach()
foreach(font opentype/inter/Inter-Regular.otf opentype/inter/Inter-SemiBold.otf truetype/dejavu/DejaVuSans.ttf
        truetype/jetbrains-mono/JetBrainsMono-Regular.ttf truetype/fork-awesome/forkawesome-webfont.ttf)
    bundle(/usr/share/fonts/${font} share/diorama/fonts)
endforeach()

execute_process(COMMAND ${CMAKE_COMMAND} -E tar czf ${name}.tar.gz ${name} WORKING_DIRECTORY ${OUT} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${root})
