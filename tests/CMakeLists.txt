find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# What the ThreadSanitizer build and the fuzzing build need, so that they need not build all the rest.
add_custom_target(thread_tests)
add_custom_target(fuzzers)

# foothold_add_test(NAME SOURCES file... [LIBRARIES target...] [THREADS])
# A cmocka program, as the target test_NAME and the test NAME. THREADS has it run under ThreadSanitizer too.
function(foothold_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "THREADS" "" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${TEST_SOURCES})
    foothold_compile_options(test_${name})
    target_link_libraries(test_${name} PRIVATE foothold ${TEST_LIBRARIES} PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
    if(TEST_THREADS)
        set_tests_properties(${name} PROPERTIES LABELS threads)
        add_dependencies(thread_tests test_${name})
    endif()
endfunction()

# foothold_add_fuzzer(NAME RUNS count SOURCES file... [LIBRARIES target...] [SEEDS folder] [DICTIONARY file])
# A libFuzzer program, as the target and the test fuzz_NAME, if FOOTHOLD_SANITIZE has fuzzer-no-link.
# Other builds only compile it, so that it stays in step with the code.
function(foothold_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 FUZZ "" "RUNS;SEEDS;DICTIONARY" "SOURCES;LIBRARIES")
    if(FOOTHOLD_SANITIZE MATCHES "fuzzer-no-link")
        add_executable(fuzz_${name} ${FUZZ_SOURCES})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        add_dependencies(fuzzers fuzz_${name})
        # What it finds goes to a folder that starts empty, so that each run takes the same course.
        set(found ${CMAKE_CURRENT_BINARY_DIR}/found_${name})
        add_test(NAME fuzz_${name} COMMAND sh -c [[rm -rf "$0" && mkdir "$0" && exec "$@"]] ${found}
            $<TARGET_FILE:fuzz_${name}> -seed=1 -runs=${FUZZ_RUNS} $<$<BOOL:${FUZZ_DICTIONARY}>:-dict=${FUZZ_DICTIONARY}>
            ${found} ${FUZZ_SEEDS} COMMAND_EXPAND_LISTS)
        set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz TIMEOUT 600)
    else()
        add_library(fuzz_${name} OBJECT ${FUZZ_SOURCES})
    endif()
    foothold_compile_options(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE foothold ${FUZZ_LIBRARIES})
endfunction()

file(GLOB FOOTHOLD_TEST_LISTS CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT TARGET foothold_tool)
    list(FILTER FOOTHOLD_TEST_LISTS EXCLUDE REGEX "/(cli|model|scene|support)/CMakeLists.txt$")
endif()
if(NOT TARGET foothold_play)
    list(FILTER FOOTHOLD_TEST_LISTS EXCLUDE REGEX "/view/CMakeLists.txt$")
endif()
foreach(list IN LISTS FOOTHOLD_TEST_LISTS)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
