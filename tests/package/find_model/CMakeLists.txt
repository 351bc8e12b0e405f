cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(foothold 0.2 REQUIRED)
add_executable(load_level load_level.c)
target_link_libraries(load_level PRIVATE foothold::model)
