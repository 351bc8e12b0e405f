# Tests of the window. Each program that needs a display starts an Xvfb of its own.
if(NOT TARGET foothold_play)
    return()
endif()

add_library(view_test_support STATIC desktop.c rig.c)
foothold_compile_options(view_test_support)
target_link_libraries(view_test_support PUBLIC foothold_play model_test_support)
target_compile_definitions(view_test_support PUBLIC
    FOOTHOLD_TOOL="$<TARGET_FILE:foothold_tool>" FOOTHOLD_ASSETS="${PROJECT_SOURCE_DIR}/assets")
add_dependencies(view_test_support foothold_tool)

set(environment "")
if(FOOTHOLD_SANITIZE)
    # Not sanitized itself, because Xvfb and the shell load it too.
    add_library(view_keep_libraries MODULE keep_libraries.c)
    add_dependencies(view_test_support view_keep_libraries)
    # With two frames, only whoever called malloc is matched, so none of our own leaks can hide.
    set(environment "LD_PRELOAD=$<TARGET_FILE:view_keep_libraries>" "ASAN_OPTIONS=verify_asan_link_order=0"
        "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/system_leaks.txt':malloc_context_size=2")
endif()

foreach(name animation command controls materials meadow moves parkour picture playground reload replay survey)
    foothold_add_test(view_${name} SOURCES test_${name}.c LIBRARIES view_test_support)
    set_tests_properties(view_${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
