find_package(Threads REQUIRED)

add_library(foothold_jumble STATIC brute.c jumble.c)
foothold_compile_options(foothold_jumble)
target_include_directories(foothold_jumble PUBLIC ${PROJECT_SOURCE_DIR}/tests/library)
target_link_libraries(foothold_jumble PUBLIC foothold PkgConfig::CMOCKA)

foreach(query casts debug movers overlaps probe refusals room triangles triggers)
    foothold_add_test(query_${query} SOURCES test_${query}.c LIBRARIES foothold_jumble)
endforeach()
foothold_add_test(query_threads SOURCES test_threads.c LIBRARIES foothold_jumble Threads::Threads THREADS)
