foothold_add_test(navigation_off_mesh SOURCES test_off_mesh.c LIBRARIES foothold_yard)
target_include_directories(test_navigation_off_mesh PRIVATE ../survey)
