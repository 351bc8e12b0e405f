find_package(Threads REQUIRED)

add_library(foothold_yard STATIC yard.c)
foothold_compile_options(foothold_yard)
target_link_libraries(foothold_yard PUBLIC foothold_stage)

foreach(part change findings links questions routes)
    foothold_add_test(survey_${part} SOURCES test_${part}.c LIBRARIES foothold_yard)
endforeach()
foothold_add_test(survey_footing SOURCES test_footing.c seeded_levels.c LIBRARIES foothold_yard)
foothold_add_test(survey_calls SOURCES test_calls.c LIBRARIES foothold_yard Threads::Threads THREADS)
