cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(foothold 0.1 REQUIRED)
add_executable(hello hello.c)
target_link_libraries(hello PRIVATE foothold::foothold)

add_executable(hello_shared hello.c)
target_link_libraries(hello_shared PRIVATE foothold::shared)
