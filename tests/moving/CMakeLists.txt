foothold_add_test(moving_soak SOURCES test_soak.c judge.c mill.c orders.c)
target_include_directories(test_moving_soak PRIVATE ${PROJECT_SOURCE_DIR}/tests/library)
