# The reader of models, with the file handling under it; and foothold::model, which offers it to other programs.
option(FOOTHOLD_WITH_GLTF "Read glTF and WebP, which needs C++, tinygltf, Jansson, Draco, meshoptimizer and libwebp" ON)
option(FOOTHOLD_WITH_FBX "Read FBX if Assimp is found" ON)

find_package(Iconv REQUIRED)
find_path(FOOTHOLD_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb DOC "The folder with stb's headers" REQUIRED)
# It is not our code, so it gets neither our warnings nor the sanitizers.
add_library(foothold_stb STATIC ${PROJECT_SOURCE_DIR}/src/tool/stb.c)
target_include_directories(foothold_stb SYSTEM PUBLIC ${FOOTHOLD_STB_INCLUDE_DIR})
target_link_libraries(foothold_stb PRIVATE $<$<BOOL:${UNIX}>:m>)

add_library(foothold_reader STATIC)
foothold_compile_options(foothold_reader)
target_include_directories(foothold_reader PUBLIC ${PROJECT_SOURCE_DIR}/src/tool)
target_compile_definitions(foothold_reader PUBLIC $<$<COMPILE_LANGUAGE:C>:_XOPEN_SOURCE=700>)
target_link_libraries(foothold_reader PUBLIC foothold PRIVATE foothold_stb Iconv::Iconv)
set_target_properties(foothold_reader foothold_stb PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden CXX_STANDARD 17)
if(FOOTHOLD_SANITIZE MATCHES "undefined")
    # This check needs the sanitizer's C++ runtime, which a C program that links foothold::model lacks.
    target_compile_options(foothold_reader PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr>)
endif()

function(foothold_reader_folder folder)
    set(path ${PROJECT_SOURCE_DIR}/src/tool/${folder})
    file(GLOB sources CONFIGURE_DEPENDS ${path}/*.c ${path}/*.cpp)
    target_sources(foothold_reader PRIVATE ${sources})
endfunction()

# foothold_reader_needs(NAME HEADER LIBRARY...): these are sought as files, which every package manager has alike.
function(foothold_reader_needs name header)
    find_path(FOOTHOLD_${name}_INCLUDE_DIR ${header})
    find_library(FOOTHOLD_${name}_LIBRARY NAMES ${ARGN})
    if(NOT FOOTHOLD_${name}_INCLUDE_DIR OR NOT (FOOTHOLD_${name}_LIBRARY OR name STREQUAL "TINYGLTF"))
        message(FATAL_ERROR "Reading glTF needs ${header} and its library. -DFOOTHOLD_WITH_GLTF=OFF builds without.")
    endif()
    target_include_directories(foothold_reader SYSTEM PRIVATE ${FOOTHOLD_${name}_INCLUDE_DIR})
    if(FOOTHOLD_${name}_LIBRARY)
        target_link_libraries(foothold_reader PRIVATE ${FOOTHOLD_${name}_LIBRARY})
    endif()
endfunction()

# CMake would pair clang with g++, whose sanitizers and options differ.
if(CMAKE_C_COMPILER MATCHES "^(.*/clang)([-0-9]*)$" AND NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
    if(EXISTS "${CMAKE_MATCH_1}++${CMAKE_MATCH_2}")
        set(CMAKE_CXX_COMPILER "${CMAKE_MATCH_1}++${CMAKE_MATCH_2}" CACHE FILEPATH "C++ compiler")
    endif()
endif()

foothold_reader_folder(io)
foothold_reader_folder(model)

if(FOOTHOLD_WITH_GLTF)
    enable_language(CXX)
    foothold_reader_folder(model/gltf)
    target_compile_definitions(foothold_reader PRIVATE FOOTHOLD_WITH_GLTF)
    foothold_reader_needs(TINYGLTF tiny_gltf.h tinygltf)
    foothold_reader_needs(JANSSON jansson.h jansson)
    foothold_reader_needs(DRACO draco/compression/decode.h draco)
    foothold_reader_needs(MESHOPTIMIZER meshoptimizer.h meshoptimizer)
    foothold_reader_needs(WEBP webp/decode.h webp libwebp)
    # Where tinygltf comes as a header alone, its code is compiled here.
    if(NOT FOOTHOLD_TINYGLTF_LIBRARY)
        target_compile_definitions(foothold_reader PRIVATE TINYGLTF_IMPLEMENTATION)
    endif()
endif()

set(FOOTHOLD_READS_FBX OFF)
if(FOOTHOLD_WITH_FBX)
    find_path(FOOTHOLD_ASSIMP_INCLUDE_DIR assimp/scene.h)
    find_library(FOOTHOLD_ASSIMP_LIBRARY assimp)
    if(FOOTHOLD_ASSIMP_INCLUDE_DIR AND FOOTHOLD_ASSIMP_LIBRARY)
        set(FOOTHOLD_READS_FBX ON)
        enable_language(CXX)
        foothold_reader_folder(model/fbx)
        target_compile_definitions(foothold_reader PRIVATE FOOTHOLD_WITH_FBX)
        foothold_reader_needs(ASSIMP assimp/scene.h assimp)
    else()
        message(STATUS "Assimp was not found, so this build reads no FBX")
    endif()
endif()

if(FOOTHOLD_BUILD_MODEL)
    # It is shared, so that a C program needs neither a C++ linker nor what the reader needs, and meets none of its names.
    add_library(foothold_model SHARED ${PROJECT_SOURCE_DIR}/src/tool/loader/loader.c)
    add_library(foothold::model ALIAS foothold_model)
    foothold_compile_options(foothold_model)
    set_target_properties(foothold_model PROPERTIES EXPORT_NAME model C_VISIBILITY_PRESET hidden
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        INSTALL_RPATH $<IF:$<BOOL:${APPLE}>,@loader_path,$ORIGIN>)
    target_include_directories(foothold_model PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/tool/loader>)
    if(WIN32)
        target_compile_definitions(foothold_model PRIVATE "FH_MODEL_API=__declspec(dllexport)")
    else()
        target_compile_definitions(foothold_model PRIVATE "FH_MODEL_API=__attribute__((visibility(\"default\")))")
    endif()
    # With the shared libfoothold, the program and the loader run one copy of it.
    if(TARGET foothold_shared)
        target_link_libraries(foothold_model PUBLIC foothold_shared PRIVATE foothold_reader)
    else()
        target_link_libraries(foothold_model PUBLIC foothold PRIVATE foothold_reader)
    endif()
endif()
