# The foothold command, and the scene layer under it. Both see only the library's public headers.
option(FOOTHOLD_BUILD_PLAY "Give the command its window, which needs SDL2, libepoxy and cglm" ON)

if(MSVC)
    message(FATAL_ERROR "On Windows the command needs MinGW-w64. -DFOOTHOLD_BUILD_TOOL=OFF builds the library alone.")
endif()

find_package(Threads REQUIRED)

file(GLOB_RECURSE FOOTHOLD_SCENE_SOURCES CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/src/tool/check/*.c
    ${PROJECT_SOURCE_DIR}/src/tool/scene/*.c
    ${PROJECT_SOURCE_DIR}/src/tool/sim/*.c)
add_library(foothold_scene STATIC ${FOOTHOLD_SCENE_SOURCES})
foothold_compile_options(foothold_scene)
target_link_libraries(foothold_scene PUBLIC foothold_reader PRIVATE foothold_stb Threads::Threads)

# All of the command line but main and play, as a library so that tests can call it.
add_library(foothold_cli STATIC
    ${PROJECT_SOURCE_DIR}/src/tool/cli/bake.c
    ${PROJECT_SOURCE_DIR}/src/tool/cli/check.c
    ${PROJECT_SOURCE_DIR}/src/tool/cli/commands.c
    ${PROJECT_SOURCE_DIR}/src/tool/cli/options.c
    ${PROJECT_SOURCE_DIR}/src/tool/cli/progress.c
    ${PROJECT_SOURCE_DIR}/src/tool/cli/run.c)
foothold_compile_options(foothold_cli)
target_link_libraries(foothold_cli PUBLIC foothold_scene)

add_executable(foothold_tool ${PROJECT_SOURCE_DIR}/src/tool/cli/main.c)
foothold_compile_options(foothold_tool)
set_target_properties(foothold_tool PROPERTIES OUTPUT_NAME foothold)
target_link_libraries(foothold_tool PRIVATE foothold_cli)

if(WIN32)
    enable_language(RC)
    target_sources(foothold_tool PRIVATE ${PROJECT_SOURCE_DIR}/src/tool/cli/windows.rc)
endif()

if(FOOTHOLD_BUILD_PLAY)
    include(${CMAKE_CURRENT_LIST_DIR}/View.cmake)
    target_sources(foothold_tool PRIVATE ${PROJECT_SOURCE_DIR}/src/tool/cli/play.c)
    target_link_libraries(foothold_tool PRIVATE foothold_play)
    target_compile_definitions(foothold_tool PRIVATE FOOTHOLD_HAS_PLAY)
endif()
