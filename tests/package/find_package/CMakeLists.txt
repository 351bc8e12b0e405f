cmake_minimum_required(VERSION 3.21)
project(game C)

# A program that asked for any release finds this one, and none finds it by asking for a later one.
find_package(foothold 99 QUIET)
if(foothold_FOUND)
    message(FATAL_ERROR "foothold ${foothold_VERSION} was taken for version 99")
endif()
foreach(release 0.1 0.2 0.3)
    find_package(foothold ${release} REQUIRED)
endforeach()

add_executable(hello hello.c)
target_link_libraries(hello PRIVATE foothold::foothold)

add_executable(hello_shared hello.c)
target_link_libraries(hello_shared PRIVATE foothold::shared)
