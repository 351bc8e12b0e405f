# libfoothold. The target `foothold` is static unless BUILD_SHARED_LIBS is set.
file(GLOB_RECURSE FOOTHOLD_LIBRARY_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/lib/*.c)

function(foothold_library_options target)
    foothold_compile_options(${target})
    # Until 1.0, a minor version may change the size of a struct.
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME foothold
        C_VISIBILITY_PRESET hidden
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
    if(has_shared_libraries AND NOT CMAKE_C_COMPILER_TARGET MATCHES "wasm")
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        PRIVATE ${PROJECT_SOURCE_DIR}/src/lib)
    if(NOT MSVC)
        # Without errno, sqrtf is one instruction. Its results stay the same.
        target_compile_options(${target} PRIVATE -fno-math-errno -Wdouble-promotion)
        target_link_libraries(${target} PUBLIC m)
    endif()
endfunction()

# Exports what the public headers mark with FH_API. All else stays hidden.
function(foothold_export_api target)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE "FH_API=__declspec(dllexport)")
    else()
        target_compile_definitions(${target} PRIVATE "FH_API=__attribute__((visibility(\"default\")))")
        target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    endif()
endfunction()

add_library(foothold ${FOOTHOLD_LIBRARY_SOURCES})
add_library(foothold::foothold ALIAS foothold)
foothold_library_options(foothold)

if(BUILD_SHARED_LIBS)
    foothold_export_api(foothold)
elseif(FOOTHOLD_BUILD_SHARED)
    if(WIN32)
        add_library(foothold_shared SHARED ${FOOTHOLD_LIBRARY_SOURCES})
        foothold_export_api(foothold_shared)
        set_target_properties(foothold_shared PROPERTIES ARCHIVE_OUTPUT_NAME foothold_shared)
    else()
        add_library(foothold_shared SHARED $<TARGET_OBJECTS:foothold>)
        add_dependencies(foothold_shared foothold)
        foothold_export_api(foothold)
    endif()
    add_library(foothold::shared ALIAS foothold_shared)
    foothold_library_options(foothold_shared)
    set_target_properties(foothold_shared PROPERTIES EXPORT_NAME shared LINKER_LANGUAGE C)
endif()

if(PROJECT_IS_TOP_LEVEL)
    add_custom_target(amalgamation
        COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/amalgamate ${PROJECT_BINARY_DIR}/amalgamation
            ${FOOTHOLD_LIBRARY_SOURCES}
        COMMENT "Writing amalgamation/foothold.c and amalgamation/foothold.h"
        VERBATIM)
endif()
