if(NOT TARGET foothold_tool)
    return()
endif()

foothold_add_test(check_seekers SOURCES test_seekers.c LIBRARIES scene_test_support)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME check_command COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_command.py)
set_tests_properties(check_command PROPERTIES ENVIRONMENT FOOTHOLD=$<TARGET_FILE:foothold_tool> TIMEOUT 600)
