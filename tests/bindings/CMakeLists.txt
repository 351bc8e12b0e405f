# Each binding's check runs it beside its own copy of the replay.
add_executable(bindings_replay replay.c)
foothold_compile_options(bindings_replay)
target_link_libraries(bindings_replay PRIVATE foothold)
