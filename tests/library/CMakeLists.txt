add_library(foothold_stage STATIC stage.c stage_parts.c)
foothold_compile_options(foothold_stage)
target_include_directories(foothold_stage PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(foothold_stage PUBLIC foothold PkgConfig::CMOCKA)

# Whole walks, through the public API.
foreach(walks air crowd feel ground platforms slopes steps)
    foothold_add_test(${walks} SOURCES test_${walks}.c LIBRARIES foothold_stage)
endforeach()

foothold_add_test(camera SOURCES test_camera.c)
foothold_add_test(clock SOURCES test_clock.c)
