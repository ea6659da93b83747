add_executable(diorama main.cpp)
