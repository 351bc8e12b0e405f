/* Creates and destroys a world, which is all the layers' data in one. */
#include "character/mode_state.h"
#include "core/memory.h"
#include "foothold/foothold.h"

struct fh_world {
    character_layer layers;
};

fh_world_def fh_default_world_def(void) { return (fh_world_def){.simd = FH_SIMD_BEST, .worker_count = 1}; }

fh_result fh_world_create_checked(const fh_world_def *def, uint32_t layout_version, uint32_t struct_bytes,
                                  fh_world **world) {
    if (!world) {
        return FH_ERROR_NULL;
    }
    bool sizes_agree = struct_bytes == 0 || struct_bytes == FH_STRUCT_BYTES || struct_bytes == FH_PACKING_BYTES;
    if (layout_version != FH_LAYOUT_VERSION || !sizes_agree) {
        return FH_ERROR_LAYOUT;
    }
    fh_world_def chosen = def ? *def : fh_default_world_def();
    const kernel *functions = fh_kernel_select(chosen.simd);
    if (!functions || chosen.worker_count < 1 || chosen.worker_count > FH_MAX_WORKERS ||
        !chosen.allocator.allocate != !chosen.allocator.release) {
        return FH_ERROR_INVALID;
    }
    fh_world *made = fh_allocate_zeroed(&chosen.allocator, 1, sizeof(fh_world));
    if (!made) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    *core_of(made) = (core_layer){.allocator = chosen.allocator,
                                  .parallel_for = chosen.parallel_for,
                                  .parallel_context = chosen.parallel_context};
    fh_result result = !fh_space_begin(made, functions, chosen.worker_count) ? FH_ERROR_OUT_OF_MEMORY
                       : !fh_add_built_in_modes(made)                        ? FH_ERROR_LIMIT
                                                                             : FH_OK;
    if (result != FH_OK) {
        fh_world_destroy(made);
        return result;
    }
    *world = made;
    return FH_OK;
}

void fh_world_destroy(fh_world *world) {
    if (world) {
        fh_allocator allocator = *allocator_of(world);
        fh_characters_release(world);
        fh_movers_release(world);
        fh_space_release(world);
        fh_release(&allocator, world);
    }
}

const char *fh_world_error(const fh_world *world) { return world ? core_of(world)->error : "world is null"; }
