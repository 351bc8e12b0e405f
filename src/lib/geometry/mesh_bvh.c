/* Builds top down by the surface area heuristic, with each cut moved to a whole number of leaves so that they fill. */
#include "geometry/mesh_bvh.h"

#include "core/memory.h"
#include "geometry/vec.h"

#include <string.h>

#define BIN_COUNT 16
/* Deeper nodes are halved evenly, which bounds the depth on any input. */
#define DEEPEST_UNEVEN_NODE 24
#define FULL_NODE (BVH_WIDTH * BVH_WIDTH)

typedef struct build_box {
    fh_vec3 lower, upper;
} build_box;

typedef struct build_item {
    build_box box;
    uint32_t triangle;
} build_item;

typedef struct build_range {
    build_box box;
    uint32_t begin, end;
} build_range;

/* A node that is still to be filled. Nodes are made breadth first, so task i fills node i. */
typedef struct build_task {
    build_range range;
    uint32_t depth;
} build_task;

typedef struct bvh_builder {
    const fh_allocator *allocator;
    triangle_source_fn fetch;
    const void *source;
    build_item *items;
    build_task *tasks;
    bvh_node *nodes;
    uint32_t task_count, task_capacity, node_capacity;
    bvh_leaf *leaves;
} bvh_builder;

static build_box no_box(void) { return (build_box){vec_all(BVH_NOWHERE), vec_all(-BVH_NOWHERE)}; }

static build_box join_boxes(build_box a, build_box b) {
    return (build_box){vec_min(a.lower, b.lower), vec_max(a.upper, b.upper)};
}

static float half_area(build_box box) {
    fh_vec3 size = vec_sub(box.upper, box.lower);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static fh_vec3 doubled_center(const build_item *item) { return vec_add(item->box.lower, item->box.upper); }

static build_range range_of(const build_item *items, uint32_t begin, uint32_t end) {
    build_range range = {no_box(), begin, end};
    for (uint32_t i = begin; i < end; i++) {
        range.box = join_boxes(range.box, items[i].box);
    }
    return range;
}

static bool comes_before(const build_item *a, const build_item *b, int axis) {
    float first = vec_axis(doubled_center(a), axis);
    float second = vec_axis(doubled_center(b), axis);
    return first < second || (first == second && a->triangle < b->triangle);
}

/* Reorders the items so that all before `middle` come before all after it. */
static void partition_at(build_item *items, uint32_t begin, uint32_t end, uint32_t middle, int axis) {
    int64_t low = begin;
    int64_t high = (int64_t)end - 1;
    /* Scattered pivots, since meshes often come in the orders that are worst for a fixed one. */
    uint32_t scatter = middle;
    while (low < high) {
        scatter = scatter * 1664525U + 1013904223U;
        build_item pivot = items[low + (int64_t)(((uint64_t)scatter * (uint64_t)(high - low + 1)) >> 32)];
        int64_t left = low;
        int64_t right = high;
        while (left <= right) {
            while (comes_before(&items[left], &pivot, axis)) {
                left++;
            }
            while (comes_before(&pivot, &items[right], axis)) {
                right--;
            }
            if (left <= right) {
                build_item moved = items[left];
                items[left++] = items[right];
                items[right--] = moved;
            }
        }
        high = right < middle ? high : right;
        low = left > middle ? low : left;
        if (right < middle && left > middle) {
            return;
        }
    }
}

typedef struct build_cut {
    int axis;
    uint32_t left_count;
    float cost;
} build_cut;

static void try_cuts_along(const build_item *items, build_range range, build_box centers, int axis, build_cut *best) {
    float start = vec_axis(centers.lower, axis);
    float span = vec_axis(centers.upper, axis) - start;
    if (span * span <= NO_LENGTH_SQUARED) {
        return;
    }
    build_box boxes[BIN_COUNT];
    uint32_t counts[BIN_COUNT] = {0};
    for (int i = 0; i < BIN_COUNT; i++) {
        boxes[i] = no_box();
    }
    float bins_per_unit = BIN_COUNT / span;
    for (uint32_t i = range.begin; i < range.end; i++) {
        int bin = (int)min_float((vec_axis(doubled_center(&items[i]), axis) - start) * bins_per_unit, BIN_COUNT - 1);
        boxes[bin] = join_boxes(boxes[bin], items[i].box);
        counts[bin]++;
    }
    float right_areas[BIN_COUNT];
    build_box swept = no_box();
    for (int i = BIN_COUNT - 1; i > 0; i--) {
        swept = join_boxes(swept, boxes[i]);
        right_areas[i] = half_area(swept);
    }
    swept = no_box();
    uint32_t left = 0;
    for (int i = 1; i < BIN_COUNT; i++) {
        swept = join_boxes(swept, boxes[i - 1]);
        left += counts[i - 1];
        float cost = half_area(swept) * (float)left + right_areas[i] * (float)(range.end - range.begin - left);
        if (cost < best->cost) {
            *best = (build_cut){axis, left, cost};
        }
    }
}

/* Returns the index at which the range is now cut in two. */
static uint32_t cut_range(build_item *items, build_range range, bool evenly) {
    build_box centers = no_box();
    for (uint32_t i = range.begin; i < range.end; i++) {
        centers = join_boxes(centers, (build_box){doubled_center(&items[i]), doubled_center(&items[i])});
    }
    uint32_t count = range.end - range.begin;
    fh_vec3 size = vec_sub(centers.upper, centers.lower);
    build_cut cut = {size.x == vec_largest(size) ? 0 : size.y == vec_largest(size) ? 1 : 2, count / 2, FLT_MAX};
    for (int axis = 0; axis < 3 && !evenly; axis++) {
        try_cuts_along(items, range, centers, axis, &cut);
    }
    uint32_t grain = count > FULL_NODE ? FULL_NODE : BVH_WIDTH;
    uint32_t grains = (cut.left_count + grain / 2) / grain;
    uint32_t most = (count - 1) / grain;
    grains = grains < 1 ? 1 : grains > most ? most : grains;
    uint32_t middle = range.begin + grains * grain;
    partition_at(items, range.begin, range.end, middle, cut.axis);
    return middle;
}

/* Cuts a node's range into its children's. Above the lowest level, a range that would fill one node stays whole. */
static int cut_into_children(build_item *items, const build_task *task, build_range *parts) {
    bool evenly = task->depth > DEEPEST_UNEVEN_NODE;
    uint32_t whole = task->range.end - task->range.begin > FULL_NODE ? FULL_NODE : BVH_WIDTH;
    int count = 1;
    parts[0] = task->range;
    while (count < BVH_WIDTH) {
        int widest = -1;
        float most = -1;
        for (int i = 0; i < count; i++) {
            uint32_t size = parts[i].end - parts[i].begin;
            float weight = evenly ? (float)size : half_area(parts[i].box) * (float)size;
            if (size > whole && weight > most) {
                widest = i;
                most = weight;
            }
        }
        if (widest < 0) {
            break;
        }
        build_range range = parts[widest];
        uint32_t middle = cut_range(items, range, evenly);
        parts[widest] = range_of(items, range.begin, middle);
        parts[count++] = range_of(items, middle, range.end);
    }
    return count;
}

static uint32_t fill_leaf(const bvh_builder *builder, build_range range) {
    bvh_leaf *leaf = &builder->leaves[range.begin / BVH_WIDTH];
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
        uint32_t item = range.begin + lane < range.end ? range.begin + lane : range.end - 1;
        leaf->triangles[lane] = builder->items[item].triangle;
        fh_triangle triangle = builder->fetch(builder->source, leaf->triangles[lane]);
        for (int i = 0; i < 9; i++) {
            leaf->corners[i / 3][i % 3][lane] = vec_axis(triangle.corners[i / 3], i % 3);
        }
    }
    return BVH_LEAF_BIT | (range.end - 1);
}

static bool fill_node(bvh_builder *builder, uint32_t index) {
    uint32_t room = builder->task_count + BVH_WIDTH;
    if (!fh_reserve(builder->allocator, &builder->tasks, &builder->task_capacity, room, sizeof(build_task)) ||
        !fh_reserve(builder->allocator, &builder->nodes, &builder->node_capacity, index + 1, sizeof(bvh_node))) {
        return false;
    }
    build_range parts[BVH_WIDTH];
    int count = cut_into_children(builder->items, &builder->tasks[index], parts);
    bvh_node *node = &builder->nodes[index];
    for (int lane = 0; lane < BVH_WIDTH; lane++) {
        build_box box = lane < count ? parts[lane].box : no_box();
        for (int axis = 0; axis < 3; axis++) {
            node->lower[axis][lane] = vec_axis(box.lower, axis);
            node->upper[axis][lane] = vec_axis(box.upper, axis);
        }
        if (lane < count && parts[lane].end - parts[lane].begin <= BVH_WIDTH) {
            node->children[lane] = fill_leaf(builder, parts[lane]);
        } else if (lane < count) {
            node->children[lane] = builder->task_count;
            builder->tasks[builder->task_count++] = (build_task){parts[lane], builder->tasks[index].depth + 1};
        }
    }
    return true;
}

static bool fill_tree(bvh_builder *builder, mesh_bvh *tree) {
    for (uint32_t i = 0; i < tree->triangle_count; i++) {
        fh_triangle t = builder->fetch(builder->source, i);
        builder->items[i] = (build_item){{vec_min(vec_min(t.corners[0], t.corners[1]), t.corners[2]),
                                          vec_max(vec_max(t.corners[0], t.corners[1]), t.corners[2])},
                                         i};
    }
    build_range all = range_of(builder->items, 0, tree->triangle_count);
    tree->lower = all.box.lower;
    tree->upper = all.box.upper;
    builder->tasks[builder->task_count++] = (build_task){all, 0};
    for (uint32_t i = 0; i < builder->task_count; i++) {
        if (!fill_node(builder, i)) {
            return false;
        }
    }
    tree->node_count = builder->task_count;
    tree->nodes = fh_allocate(builder->allocator, tree->node_count, sizeof(bvh_node));
    if (tree->nodes) {
        memcpy(tree->nodes, builder->nodes, tree->node_count * sizeof(bvh_node));
    }
    return tree->nodes != NULL;
}

bool fh_mesh_bvh_build(const fh_allocator *allocator, triangle_source_fn fetch, const void *source, uint32_t count,
                       mesh_bvh *tree) {
    *tree = (mesh_bvh){.leaf_count = (count + BVH_WIDTH - 1) / BVH_WIDTH, .triangle_count = count};
    tree->leaves = fh_allocate(allocator, tree->leaf_count, sizeof(bvh_leaf));
    bvh_builder builder = {.allocator = allocator, .fetch = fetch, .source = source, .leaves = tree->leaves};
    builder.items = fh_allocate(allocator, count, sizeof(build_item));
    bool built = tree->leaves && builder.items &&
                 fh_reserve(allocator, &builder.tasks, &builder.task_capacity, 1, sizeof(build_task)) &&
                 fill_tree(&builder, tree);
    fh_release(allocator, builder.items);
    fh_release(allocator, builder.tasks);
    fh_release(allocator, builder.nodes);
    if (!built) {
        fh_mesh_bvh_release(allocator, tree);
    }
    return built;
}

void fh_mesh_bvh_release(const fh_allocator *allocator, mesh_bvh *tree) {
    fh_release(allocator, tree->nodes);
    fh_release(allocator, tree->leaves);
    *tree = (mesh_bvh){0};
}
