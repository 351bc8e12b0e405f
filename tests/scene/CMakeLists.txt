foreach(name clips input kill_height manual moves output safe_spot scene settings spawns stored)
    foothold_add_test(scene_${name} SOURCES test_${name}.c LIBRARIES scene_test_support)
endforeach()
target_compile_definitions(test_scene_stored PRIVATE STORED_FOLDER="${PROJECT_SOURCE_DIR}/tests/data/version-1")
target_compile_definitions(test_scene_manual PRIVATE FORMATS_PAGE="${PROJECT_SOURCE_DIR}/docs/formats.md")

foreach(name limits simulation)
    foothold_add_test(scene_${name} SOURCES test_${name}.c LIBRARIES model_test_support)
endforeach()
foothold_add_test(scene_threads SOURCES test_threads.c LIBRARIES scene_test_support THREADS)

foothold_add_test(scene_memory SOURCES test_memory.c LIBRARIES model_test_support)
target_link_options(test_scene_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup)
