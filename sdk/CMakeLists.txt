include(cmake/DioramaSdk.cmake)
diorama_define_sdk(${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/kit)
