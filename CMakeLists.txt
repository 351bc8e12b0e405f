cmake_minimum_required(VERSION 3.21)
project(foothold VERSION 0.3.0 DESCRIPTION "A 3D character controller" LANGUAGES C)

option(FOOTHOLD_BUILD_TOOL "Build the foothold command" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHOLD_BUILD_MODEL "Build foothold::model, which loads levels from files" ${FOOTHOLD_BUILD_TOOL})
option(FOOTHOLD_BUILD_TESTS "Build the tests, which need cmocka" OFF)
option(FOOTHOLD_BUILD_EXAMPLES "Build the examples. The tests build them too." OFF)
option(FOOTHOLD_BUILD_BENCH "Build the benchmark, which needs the tool. The tests build it too." OFF)
option(FOOTHOLD_INSTALL "Give cmake --install and CPack their rules" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHOLD_WERROR "Treat warnings as errors" OFF)
set(FOOTHOLD_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
include(CMakeDependentOption)
cmake_dependent_option(FOOTHOLD_BUILD_SHARED "Build a shared library beside the static one" ${PROJECT_IS_TOP_LEVEL}
    "NOT FOOTHOLD_SANITIZE;NOT CMAKE_CROSSCOMPILING" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/CompileOptions.cmake)
include(cmake/Library.cmake)

if(FOOTHOLD_BUILD_TOOL OR FOOTHOLD_BUILD_MODEL)
    include(cmake/Model.cmake)
endif()

if(FOOTHOLD_BUILD_TOOL)
    include(cmake/Tool.cmake)
endif()

if(FOOTHOLD_INSTALL)
    include(cmake/Install.cmake)
endif()

if(FOOTHOLD_BUILD_EXAMPLES OR FOOTHOLD_BUILD_TESTS)
    add_subdirectory(examples)
endif()

if(FOOTHOLD_BUILD_TOOL AND (FOOTHOLD_BUILD_BENCH OR FOOTHOLD_BUILD_TESTS))
    add_subdirectory(bench)
endif()

if(FOOTHOLD_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
