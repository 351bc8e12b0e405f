# The view layer and `foothold play`: all of the tool that needs a window.
find_package(PkgConfig REQUIRED)
pkg_check_modules(FOOTHOLD_VIEW IMPORTED_TARGET epoxy cglm)
# On Windows, SDL's pkg-config file would rename main and take the console away.
find_package(SDL2 QUIET CONFIG)
if(NOT FOOTHOLD_VIEW_FOUND OR NOT SDL2_FOUND)
    message(FATAL_ERROR "The window needs SDL2, libepoxy and cglm. -DFOOTHOLD_BUILD_PLAY=OFF builds without it.")
endif()

# Writes the table that src/tool/view/embedded.h declares. CMake runs again when one of the files changes.
function(foothold_embed output)
    set(arrays "")
    set(entries "")
    foreach(path IN LISTS ARGN)
        cmake_path(GET path FILENAME name)
        string(MAKE_C_IDENTIFIER "${name}" array)
        file(READ "${path}" digits HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
        string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
        string(APPEND entries "    {\"${name}\", ${array}, sizeof ${array} - 1},\n")
    endforeach()
    file(WRITE "${output}.new" "#include \"view/embedded.h\"\n${arrays}"
        "const struct embedded_file EMBEDDED_FILES[] = {\n${entries}    {NULL, (const unsigned char *)\"\", 0},\n};\n")
    file(COPY_FILE "${output}.new" "${output}" ONLY_IF_DIFFERENT)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

file(GLOB FOOTHOLD_SHADERS CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/tool/view/render/shaders/*)
foothold_embed(${PROJECT_BINARY_DIR}/embedded_files.c ${FOOTHOLD_SHADERS} ${PROJECT_SOURCE_DIR}/assets/mascot.glb)

file(GLOB_RECURSE FOOTHOLD_VIEW_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/tool/view/*.c)
add_library(foothold_view STATIC ${FOOTHOLD_VIEW_SOURCES} ${PROJECT_BINARY_DIR}/embedded_files.c)
foothold_compile_options(foothold_view)
target_link_libraries(foothold_view PUBLIC foothold_scene foothold_stb SDL2::SDL2 PkgConfig::FOOTHOLD_VIEW)
target_compile_definitions(foothold_view PUBLIC SDL_MAIN_HANDLED)

include(GNUInstallDirs)
file(RELATIVE_PATH FOOTHOLD_DATA_FROM_TOOL ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/foothold)
file(GLOB FOOTHOLD_PLAY_SOURCES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/tool/play/*.c)
add_library(foothold_play STATIC ${FOOTHOLD_PLAY_SOURCES})
foothold_compile_options(foothold_play)
target_link_libraries(foothold_play PUBLIC foothold_view)
target_compile_definitions(foothold_play PRIVATE
    FOOTHOLD_INSTALLED_PLAYGROUND="${FOOTHOLD_DATA_FROM_TOOL}/playground.ini"
    FOOTHOLD_SOURCE_PLAYGROUND="${PROJECT_SOURCE_DIR}/assets/playground.ini")
