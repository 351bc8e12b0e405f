add_library(model_test_support STATIC gltf_fixture.c)
foothold_compile_options(model_test_support)
target_link_libraries(model_test_support PUBLIC scene_test_support)
target_compile_definitions(model_test_support PUBLIC
    MODEL_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data/" MODEL_QUARRY="${PROJECT_SOURCE_DIR}/tests/data/level-1/quarry.fhl"
    MODEL_ASSETS="${PROJECT_SOURCE_DIR}/assets/")

set(names baked formats obj polygon)
if(FOOTHOLD_WITH_GLTF)
    list(APPEND names collider_names gltf gltf_data gltf_rig)
endif()
if(FOOTHOLD_READS_FBX)
    list(APPEND names fbx)
endif()
foreach(name IN LISTS names)
    foothold_add_test(model_${name} SOURCES test_${name}.c LIBRARIES model_test_support)
endforeach()

if(FOOTHOLD_WITH_GLTF)
    foothold_add_test(model_extensions SOURCES test_extensions.c LIBRARIES model_test_support)
    target_include_directories(test_model_extensions SYSTEM PRIVATE ${FOOTHOLD_MESHOPTIMIZER_INCLUDE_DIR})
endif()

if(TARGET foothold_model AND FOOTHOLD_WITH_GLTF)
    foothold_add_test(model_loader SOURCES test_loader.c LIBRARIES foothold::model model_test_support)
endif()

# scripts/check-exports runs this on fresh exports. Here it has three stored ones, and a model that must differ.
if(TARGET foothold_view)
    add_executable(compare_models compare_models.c)
    foothold_compile_options(compare_models)
    target_link_libraries(compare_models PRIVATE foothold_view)
    foreach(name ramps_gltfpack.glb ramps_meshopt.glb instancing.gltf)
        add_test(NAME model_compare_${name} COMMAND compare_models ramps.glb ${name} 0.001
            WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/data)
    endforeach()
    add_test(NAME model_compare_rig COMMAND compare_models rig_run_moves_hips.gltf rig_meshopt.glb 0.002
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/data)
    set_tests_properties(model_compare_instancing.gltf PROPERTIES PASS_REGULAR_EXPRESSION "^[1-9][0-9.]* m at rest")
endif()
