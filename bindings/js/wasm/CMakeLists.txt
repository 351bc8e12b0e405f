# The library as a WebAssembly module. The script beside this file builds it.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
project(foothold_wasm LANGUAGES C)

set(root ${PROJECT_SOURCE_DIR}/../../..)
include(${root}/cmake/CompileOptions.cmake)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/lib/*.c)

add_executable(foothold.wasm glue.c ${sources})
foothold_compile_options(foothold.wasm)
target_include_directories(foothold.wasm PRIVATE ${root}/include ${root}/src/lib)
target_compile_definitions(foothold.wasm PRIVATE "FH_API=__attribute__((visibility(\"default\")))")
target_compile_options(foothold.wasm PRIVATE
    -Oz -flto -fvisibility=hidden -fno-math-errno -msimd128 -mnontrapping-fptoint -msign-ext)

# Every page downloads the module, so only the innermost loops and the usual step are built for speed.
set(fast geometry/wide_wasm geometry/mesh_bvh world/capsules world/patch mover/move.c mover/tick mover/walk/glide
    "mover/contacts/(face|gather|planes|solver)" "character/(step|move|run|facing).c")
list(JOIN fast "|" fast)
list(FILTER sources INCLUDE REGEX "/lib/(${fast})")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O2)

# With an -O here, clang would run wasm-opt itself, and without these features.
# With the stack first, an overflow traps. Below 2 GiB, every address is a positive number in JavaScript.
math(EXPR stack_size "1 << 20")
math(EXPR max_memory "1 << 31")
target_link_options(foothold.wasm PRIVATE -flto -mexec-model=reactor
    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all
    LINKER:--stack-first,-z,stack-size=${stack_size},--max-memory=${max_memory})

# Low memory is the far end of the stack, which nothing reaches.
add_custom_command(TARGET foothold.wasm POST_BUILD
    COMMAND wasm-opt -Os --low-memory-unused --enable-simd --enable-nontrapping-float-to-int --enable-sign-ext
        foothold.wasm -o foothold.wasm)
