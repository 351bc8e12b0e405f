# Tests of the window. Each program that needs a display starts an Xvfb of its own.
if(NOT TARGET foothold_play)
    return()
endif()

add_library(view_test_support STATIC desktop.c rig.c)
foothold_compile_options(view_test_support)
target_link_libraries(view_test_support PUBLIC foothold_play PkgConfig::CMOCKA)
target_compile_definitions(view_test_support PUBLIC
    FOOTHOLD_TOOL="$<TARGET_FILE:foothold_tool>" FOOTHOLD_ASSETS="${PROJECT_SOURCE_DIR}/assets")
add_dependencies(view_test_support foothold_tool)

foreach(name animation command controls picture playground reload)
    foothold_add_test(view_${name} SOURCES test_${name}.c LIBRARIES view_test_support)
endforeach()
