add_library(foothold_stage STATIC stage.c stage_parts.c)
foothold_compile_options(foothold_stage)
target_include_directories(foothold_stage PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(foothold_stage PUBLIC foothold PkgConfig::CMOCKA)

# Whole walks, through the public API.
foreach(walks air crowd feel ground jumps ledges momentum moves_soak parkour platforms slopes stance steps surfaces up volumes)
    foothold_add_test(${walks} SOURCES test_${walks}.c LIBRARIES foothold_stage)
endforeach()

foreach(walks defaults huddles mover pushes riders weight)
    foothold_add_test(${walks} SOURCES test_${walks}.c LIBRARIES foothold_stage)
endforeach()

find_package(Threads REQUIRED)
foothold_add_test(modes SOURCES test_modes.c LIBRARIES foothold_stage Threads::Threads THREADS)
foothold_add_test(camera SOURCES test_camera.c)
foothold_add_test(clock SOURCES test_clock.c)
foothold_add_test(door SOURCES test_door.c)
foothold_add_test(refusals SOURCES test_refusals.c)

add_library(foothold_oracle STATIC oracle.c)
foothold_compile_options(foothold_oracle)
target_link_libraries(foothold_oracle PUBLIC foothold)

foreach(properties math shapes soak)
    foothold_add_test(${properties} SOURCES test_${properties}.c LIBRARIES foothold_oracle)
endforeach()

# These reach below the public API, so they are built from the geometry layer's own sources.
file(GLOB GEOMETRY_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/lib/geometry/*.c
    ${PROJECT_SOURCE_DIR}/src/lib/core/memory.c)
add_library(foothold_geometry OBJECT ${GEOMETRY_SOURCES})
foothold_compile_options(foothold_geometry)
target_include_directories(foothold_geometry PUBLIC ${PROJECT_SOURCE_DIR}/src/lib ${PROJECT_SOURCE_DIR}/include)
foreach(properties aabb_tree hash_grid kernel shortest_move)
    foothold_add_test(${properties} SOURCES test_${properties}.c LIBRARIES foothold_geometry foothold_oracle)
endforeach()
