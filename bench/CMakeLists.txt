add_subdirectory(net)

add_executable(bench baking.c chase.c foothold.c growth.c heat.c level.c main.c platforms.c plaza.c routes.c server.c
    town.c net/by_hand.c net/load.c net/net.c)
foothold_compile_options(bench)
target_link_libraries(bench PRIVATE foothold_match foothold_scene)

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
    # Jolt's package picks its defines by our build type, but its classes have the layout of its own.
    get_target_property(jolt_type Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(jolt_type STREQUAL "DISTRIBUTION")
        get_target_property(jolt_defines Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
        list(FILTER jolt_defines EXCLUDE REGEX "[<>]")
        set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_defines};NDEBUG")
    endif()
    enable_language(CXX)
    add_library(bench_jolt STATIC jolt.cpp)
    target_compile_features(bench_jolt PRIVATE cxx_std_17)
    target_compile_options(bench_jolt PRIVATE -fno-rtti -ffp-contract=off)
    target_link_libraries(bench_jolt PRIVATE foothold Jolt::Jolt)
    target_link_libraries(bench PRIVATE bench_jolt)
    target_compile_definitions(bench PRIVATE BENCH_HAS_JOLT)
endif()
