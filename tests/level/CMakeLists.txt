add_library(foothold_quarry STATIC quarry.c)
foothold_compile_options(foothold_quarry)
target_include_directories(foothold_quarry PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests/library)
target_link_libraries(foothold_quarry PUBLIC foothold)

foothold_add_test(baked_level SOURCES test_baked.c LIBRARIES foothold_quarry)
target_compile_definitions(test_baked_level PRIVATE STORED_FOLDER="${PROJECT_SOURCE_DIR}/tests/data")

# It mends the checksum with the library's own function.
foothold_add_test(crafted_level SOURCES test_crafted.c LIBRARIES foothold_quarry)
target_include_directories(test_crafted_level PRIVATE ${PROJECT_SOURCE_DIR}/src/lib)

foreach(helper names platform_motion start)
    foothold_add_test(${helper} SOURCES test_${helper}.c LIBRARIES foothold_quarry)
endforeach()

# Here it only has to stay in step with the code.
add_executable(level_hashes print_hashes.c)
foothold_compile_options(level_hashes)
target_link_libraries(level_hashes PRIVATE foothold_quarry)
