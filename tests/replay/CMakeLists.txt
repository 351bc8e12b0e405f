find_package(Threads REQUIRED)

add_library(foothold_town STATIC town.c)
foothold_compile_options(foothold_town)
target_include_directories(foothold_town PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(foothold_town PUBLIC foothold)

# scripts/check-platforms builds it for each platform. Here it only has to stay in step with the code.
add_executable(replay replay.c)
foothold_compile_options(replay)
target_compile_definitions(replay PRIVATE REPLAY_HAS_THREADS)
target_link_libraries(replay PRIVATE foothold_town Threads::Threads)

foothold_add_test(determinism SOURCES test_determinism.c LIBRARIES foothold_town Threads::Threads THREADS)
foothold_add_test(snapshots SOURCES test_snapshots.c LIBRARIES foothold_town)
foothold_add_test(caches SOURCES test_caches.c LIBRARIES foothold_town)
target_include_directories(test_caches PRIVATE ${PROJECT_SOURCE_DIR}/src/lib)
foothold_add_test(layout SOURCES test_layout.c packed.c)
target_compile_definitions(test_layout PRIVATE PROJECT_VERSION="${PROJECT_VERSION}")
foothold_add_test(fields SOURCES test_fields.c)
foothold_add_test(rollback SOURCES test_rollback.c LIBRARIES foothold_town)
foothold_add_test(streaming SOURCES test_streaming.c)

add_library(foothold_sample STATIC sample.c listing.c)
foothold_compile_options(foothold_sample)
target_include_directories(foothold_sample PRIVATE ${PROJECT_SOURCE_DIR}/src/lib)
target_link_libraries(foothold_sample PUBLIC foothold PkgConfig::CMOCKA)

add_executable(write_samples write_samples.c)
foothold_compile_options(write_samples)
target_link_libraries(write_samples PRIVATE foothold_sample)

# These take the place of the library's own tables.
set(tables ${FOOTHOLD_LIBRARY_SOURCES})
list(FILTER tables INCLUDE REGEX "/lib/(world|mover|character)/[a-z_]*fields.c$")
add_library(foothold_other_defaults OBJECT ${tables})
foothold_compile_options(foothold_other_defaults)
target_include_directories(foothold_other_defaults PRIVATE ${PROJECT_SOURCE_DIR}/src/lib)
target_compile_options(foothold_other_defaults PRIVATE -O0 -include ${CMAKE_CURRENT_SOURCE_DIR}/other_defaults.h)
target_link_libraries(foothold_other_defaults PRIVATE foothold)

set(stored_folder STORED_FOLDER="${PROJECT_SOURCE_DIR}/tests/data")
foothold_add_test(stored_snapshots SOURCES test_stored.c LIBRARIES foothold_sample foothold_town)
target_compile_definitions(test_stored_snapshots PRIVATE ${stored_folder} DEFAULT_SCALE=1)
foothold_add_test(stored_with_other_defaults SOURCES test_stored.c
    LIBRARIES foothold_other_defaults foothold_sample foothold_town)
target_compile_definitions(test_stored_with_other_defaults PRIVATE ${stored_folder} DEFAULT_SCALE=0.875)
