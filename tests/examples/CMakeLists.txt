set(classic ${PROJECT_SOURCE_DIR}/examples/classic)
foothold_add_test(classic SOURCES test_classic.c ${classic}/classic.c ${classic}/level.c)
target_include_directories(test_classic PRIVATE ${classic} ${PROJECT_SOURCE_DIR}/tests/library)

foothold_add_test(recipes SOURCES test_recipes.c)
target_include_directories(test_recipes PRIVATE ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/tests/library)

# foothold_run_example(NAME PATTERN [ARGUMENT...]): it must end well, and print what matches the extended regex,
# with each line's end read as a comma.
function(foothold_run_example name pattern)
    add_test(NAME example_${name} COMMAND sh -c [[said=$("$@") && ended=well
        echo "$said" && test "$ended" = well && echo "$said" | tr '\n' , | grep -Eq "$0"]]
        ${pattern} $<TARGET_FILE:${name}> ${ARGN})
endfunction()

function(foothold_skip_example name reason)
    add_test(NAME example_${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
    set_tests_properties(example_${name} PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
endfunction()

foothold_run_example(hello "^x 1.4  y 0.0  ground,x 3.3  y 2.5  air,x 5.2  y 0.0  ground,x 7.0  y 0.0  ground,$")
foothold_run_example(classic "y +2.52  jump,.*run,.*fall,.*14 s  x  0.00  y   0.00  idle,$")
foothold_run_example(custom_movement "^running: 8.0 m/s,hopping: 1[0-9].[0-9] m/s,off the ramp: 0.[5-7] m above its top,at the wall: 0.0 m/s,$")
foothold_run_example(props "^crate at 2.8 m, 1.9 m/s,crate at 4.5 m, 1.9 m/s,(crate at 4.9 m, 0.0 m/s,){2}$")
foothold_run_example(quake ",0 figures are wrong,$")

if(TARGET foothold_tool)
    add_test(NAME example_yard_is_baked COMMAND sh -c [["$0" bake "$1.ini" --out yard.fhl && cmp yard.fhl "$1.fhl"]]
        $<TARGET_FILE:foothold_tool> ${PROJECT_SOURCE_DIR}/examples/net/yard)
endif()

if(TARGET load_level AND FOOTHOLD_WITH_GLTF)
    foothold_run_example(load_level "^x 2.5  ground,$" ${PROJECT_SOURCE_DIR}/tests/model/data/collider_names.gltf)
else()
    foothold_skip_example(load_level "this build reads no glTF")
endif()

if(TARGET sdl_game)
    foothold_run_example(sdl_game "^ended at 0.0 0.0 0.0, with 3[0-9][0-9] lines drawn,$" 0.5)
    set_tests_properties(example_sdl_game PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")
else()
    foothold_skip_example(sdl_game "it needs SDL2")
endif()

if(TARGET bullet)
    foothold_run_example(bullet ",0 figures are wrong,$")
else()
    foothold_skip_example(bullet "it needs Bullet")
endif()
