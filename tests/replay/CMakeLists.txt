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
target_compile_definitions(test_snapshots PRIVATE STORED_FOLDER="${PROJECT_SOURCE_DIR}/tests/data/version-1")
foothold_add_test(layout SOURCES test_layout.c)
target_compile_definitions(test_layout PRIVATE PROJECT_VERSION="${PROJECT_VERSION}")
foothold_add_test(fields SOURCES test_fields.c)
foothold_add_test(rollback SOURCES test_rollback.c LIBRARIES foothold_town)
foothold_add_test(streaming SOURCES test_streaming.c)
