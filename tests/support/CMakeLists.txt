add_library(scene_test_support STATIC scratch.c)
foothold_compile_options(scene_test_support)
target_include_directories(scene_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(scene_test_support PUBLIC foothold_scene PkgConfig::CMOCKA)
