# The simulated links and matches, which the tests play on too.
add_library(foothold_match STATIC arena.c ghost.c link.c match.c)
foothold_compile_options(foothold_match)
target_link_libraries(foothold_match PUBLIC foothold)
# A ghost writes its packets with the library's own functions.
target_include_directories(foothold_match PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src/lib)
