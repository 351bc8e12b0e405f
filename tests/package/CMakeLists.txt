# scripts/check-packages does the slow part, which builds the packages and uses them from outside.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_executable(package_digest digest.c)
foothold_compile_options(package_digest)
target_include_directories(package_digest PRIVATE ${PROJECT_SOURCE_DIR}/tests/library)
target_link_libraries(package_digest PRIVATE foothold)

foreach(name amalgamate headers manual)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "CC=${CMAKE_C_COMPILER};BUILT_DIGEST=$<TARGET_FILE:package_digest>")
endforeach()
