foothold_add_fuzzer(calls RUNS 4000 SOURCES fuzz_calls.c SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/seeds/calls)
foothold_add_fuzzer(hull RUNS 10000 SOURCES fuzz_hull.c)
foothold_add_fuzzer(level RUNS 2000 SOURCES fuzz_level.c LIBRARIES foothold_quarry)
foothold_add_fuzzer(snapshot RUNS 4000 SOURCES fuzz_snapshot.c)
foothold_add_fuzzer(survey RUNS 3000 SOURCES fuzz_survey.c)
# They mend the checksum with the library's own function.
foreach(fuzzer level snapshot survey)
    target_include_directories(fuzz_${fuzzer} PRIVATE ${PROJECT_SOURCE_DIR}/src/lib)
endforeach()

if(NOT TARGET foothold_scene)
    return()
endif()

# A parser of the tool, for about as many runs as take a few seconds.
function(foothold_fuzz_parser name runs)
    foothold_add_fuzzer(${name} RUNS ${runs} SOURCES fuzz_${name}.c fuzz_text.c LIBRARIES foothold_scene
        SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
endfunction()

foothold_fuzz_parser(scene 30000)
foothold_fuzz_parser(spawns 30000)
foothold_fuzz_parser(input 30000)
foothold_fuzz_parser(obj 10000)
foothold_fuzz_parser(mtl 30000)
foothold_fuzz_parser(heights 30000)
foothold_fuzz_parser(materials 30000)

if(FOOTHOLD_WITH_GLTF)
    foothold_add_fuzzer(gltf RUNS 20000 SOURCES fuzz_gltf.c LIBRARIES foothold_reader
        SEEDS ${CMAKE_CURRENT_SOURCE_DIR}/seeds/gltf)
endif()
