# Each climbing move on walls that are built of uneven blocks.
foreach(walks ladders ledges walls)
    foothold_add_test(climbing_${walks} SOURCES test_${walks}.c masonry.c LIBRARIES foothold_stage)
endforeach()
