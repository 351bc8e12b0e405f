# The GDExtension. scripts/pack-godot configures it; docs/godot.md says how to build it for another system.
cmake_minimum_required(VERSION 3.21)
project(foothold_godot LANGUAGES C)

set(GODOT_API "" CACHE PATH "The folder in which Godot wrote gdextension_interface.h and extension_api.json")
set(ADDON "${PROJECT_BINARY_DIR}/addons/foothold" CACHE PATH "The addon's folder")
if(NOT EXISTS "${GODOT_API}/extension_api.json")
    message(FATAL_ERROR "Run `godot --headless --dump-gdextension-interface --dump-extension-api` in a folder, "
        "and name that folder with -DGODOT_API=")
endif()
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_subdirectory(../.. library)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.h)
file(GLOB public_headers ../../include/foothold/*.h)
set(scripts ${PROJECT_SOURCE_DIR}/../../scripts)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${generated}/calls.inc ${generated}/binds.inc
    COMMAND Python3::Interpreter ${scripts}/generate-godot-calls ${GODOT_API}/extension_api.json
        ${PROJECT_SOURCE_DIR}/src ${generated}
    DEPENDS ${scripts}/generate-godot-calls ${GODOT_API}/extension_api.json ${sources} VERBATIM)
add_custom_command(OUTPUT ${generated}/field_help.inc
    COMMAND Python3::Interpreter -B ${scripts}/generate-godot-help ${generated}/field_help.inc
    DEPENDS ${scripts}/generate-godot-help ${public_headers} VERBATIM)

add_library(foothold_godot MODULE ${sources} ${generated}/calls.inc ${generated}/field_help.inc)
foothold_compile_options(foothold_godot)
target_include_directories(foothold_godot PRIVATE src)
target_include_directories(foothold_godot SYSTEM PRIVATE ${GODOT_API} ${generated})
target_link_libraries(foothold_godot PRIVATE foothold::foothold)

# The names are those in addon/foothold.gdextension.
string(TOLOWER "${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR}" platform)
string(REPLACE "amd64" "x86_64" platform ${platform})
string(REPLACE "aarch64" "arm64" platform ${platform})
set_target_properties(foothold_godot PROPERTIES
    PREFIX "" OUTPUT_NAME foothold.${platform} SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX}
    C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY $<1:${ADDON}/bin>)
if(MINGW)
    target_link_options(foothold_godot PRIVATE -static)
endif()

configure_file(addon/foothold.gdextension ${ADDON}/foothold.gdextension COPYONLY)
configure_file(addon/README.md ${ADDON}/README.md COPYONLY)
configure_file(../../LICENSE ${ADDON}/LICENSE COPYONLY)
