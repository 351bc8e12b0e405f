# The benchmark brings it too, but only where the tool is built.
if(NOT TARGET foothold_match)
    add_subdirectory(${PROJECT_SOURCE_DIR}/bench/net match)
endif()

foreach(name casts changes joining picture prediction triggers trust)
    foothold_add_test(net_${name} SOURCES test_${name}.c LIBRARIES foothold_match)
endforeach()

foothold_add_fuzzer(net_client RUNS 800 SOURCES fuzz_client.c LIBRARIES foothold_match)
foothold_add_fuzzer(net_server RUNS 1500 SOURCES fuzz_server.c LIBRARIES foothold_match)
