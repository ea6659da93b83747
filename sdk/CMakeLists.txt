include(cmake/DioramaSdk.cmake)
diorama_define_sdk(${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/kit)

include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/lib/cmake/Diorama)
write_basic_package_version_file(${package}/DioramaConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

# The build folder serves as an SDK too.
set(SDK_FUNCTIONS ${CMAKE_CURRENT_SOURCE_DIR}/cmake)
set(SDK_INCLUDE ${CMAKE_CURRENT_SOURCE_DIR}/include)
set(SDK_KIT ${CMAKE_CURRENT_SOURCE_DIR}/kit)
configure_file(cmake/DioramaConfig.cmake.in ${package}/DioramaConfig.cmake @ONLY)

set(SDK_FUNCTIONS "\${CMAKE_CURRENT_LIST_DIR}")
set(SDK_INCLUDE "\${Diorama_PREFIX}/include")
set(SDK_KIT "\${Diorama_PREFIX}/share/diorama/kit")
configure_file(cmake/DioramaConfig.cmake.in installed/DioramaConfig.cmake @ONLY)
configure_file(cmake/diorama.pc.in diorama.pc @ONLY)
configure_file(cmake/diorama-kit.pc.in diorama-kit.pc @ONLY)

set(built ${CMAKE_CURRENT_BINARY_DIR})
install(DIRECTORY include/ DESTINATION include COMPONENT sdk)
install(DIRECTORY kit templates DESTINATION share/diorama COMPONENT sdk)
install(FILES $<TARGET_FILE:diorama_kit> DESTINATION lib COMPONENT sdk)
install(FILES ${built}/installed/DioramaConfig.cmake ${package}/DioramaConfigVersion.cmake cmake/DioramaSdk.cmake cmake/exports.map
    DESTINATION lib/cmake/Diorama COMPONENT sdk)
install(FILES ${built}/diorama.pc ${built}/diorama-kit.pc DESTINATION lib/pkgconfig COMPONENT sdk)
install(PROGRAMS ../tools/new-plugin DESTINATION bin RENAME diorama-new-plugin COMPONENT sdk)
