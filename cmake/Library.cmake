file(GLOB_RECURSE FOOTHOLD_LIBRARY_SOURCES CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/src/geometry/*.c
    ${PROJECT_SOURCE_DIR}/src/world/*.c
    ${PROJECT_SOURCE_DIR}/src/mover/*.c
    ${PROJECT_SOURCE_DIR}/src/character/*.c)

add_library(foothold ${FOOTHOLD_LIBRARY_SOURCES})
add_library(foothold::foothold ALIAS foothold)
foothold_compile_options(foothold)
target_include_directories(foothold
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
if(NOT MSVC)
    # Without errno, sqrtf is one instruction. Its results stay the same.
    target_compile_options(foothold PRIVATE -fno-math-errno -Wdouble-promotion)
    target_link_libraries(foothold PUBLIC m)
endif()
