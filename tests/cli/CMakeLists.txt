foothold_add_test(cli_options SOURCES test_options.c LIBRARIES foothold_cli scene_test_support)
foothold_add_test(cli_progress SOURCES test_progress.c LIBRARIES foothold_cli scene_test_support)

foothold_add_test(cli_run SOURCES test_run.c LIBRARIES scene_test_support)
target_compile_definitions(test_cli_run PRIVATE
    FOOTHOLD_TOOL="$<TARGET_FILE:foothold_tool>" FOOTHOLD_SANITIZE="${FOOTHOLD_SANITIZE}")
add_dependencies(test_cli_run foothold_tool)
