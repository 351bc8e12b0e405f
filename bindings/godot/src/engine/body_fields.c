#include "engine/body_fields.h"

#include <string.h>

/* The members are looked for this far into the object. */
#define LARGEST_BODY 4096U
/* A vector keeps its length in one of so many words before its items. */
#define HEADER_WORDS 3

static struct {
    bool tested, holds;
    size_t offset;
    int length_word;
} layout;

gd_packed new_slides(void) {
    gd_packed slides = bytes_of(NULL, MOST_SLIDES * sizeof(motion_result));
    memset(slides.items, 0, MOST_SLIDES * sizeof(motion_result));
    return slides;
}

void show_slides(body_fields *fields, const gd_packed *slides, uint32_t count) {
    if (fields->slides.items != (count > 0 ? slides->items : NULL)) {
        engine_release(TYPE(PACKED_BYTE_ARRAY), &fields->slides);
        fields->slides.items = NULL;
        if (count > 0) {
            engine_copy(TYPE(PACKED_BYTE_ARRAY), &fields->slides, slides);
        }
    }
    if (count > 0) {
        ((uint64_t *)slides->items)[-layout.length_word] = count;
    }
}

static body_fields *find_by_velocity(gd_object *body) {
    fh_vec3 mark = {1234.5F, -6789.25F, 4242.125F};
    gd_CharacterBody3D_set_velocity(body, mark);
    for (layout.offset = 0; layout.offset < LARGEST_BODY; layout.offset += _Alignof(body_fields)) {
        body_fields *fields = (body_fields *)((char *)body + layout.offset);
        if (fields->velocity.x == mark.x && same(fields->velocity, mark)) {
            return fields;
        }
    }
    return NULL;
}

/* Only reads the object. */
static bool settings_agree(gd_object *body, const body_fields *f) {
    gd_CharacterBody3D_set_safe_margin(body, 0.5);
    gd_CharacterBody3D_set_motion_mode(body, MOTION_FLOATING);
    gd_CharacterBody3D_set_platform_on_leave(body, LEAVE_DO_NOTHING);
    gd_CharacterBody3D_set_floor_stop_on_slope_enabled(body, false);
    gd_CharacterBody3D_set_max_slides(body, 77);
    gd_CharacterBody3D_set_platform_floor_layers(body, 78);
    gd_CharacterBody3D_set_platform_wall_layers(body, 79);
    gd_CharacterBody3D_set_floor_snap_length(body, 2);
    gd_CharacterBody3D_set_floor_max_angle(body, 3);
    gd_CharacterBody3D_set_wall_min_slide_angle(body, 4);
    bool agree = f->margin == 0.5F && f->motion_mode == MOTION_FLOATING && f->platform_on_leave == LEAVE_DO_NOTHING &&
                 f->max_slides == 77 && f->platform_floor_layers == 78 && f->platform_wall_layers == 79 &&
                 f->floor_snap_length == 2 && f->floor_max_angle == 3 && f->wall_min_slide_angle == 4 &&
                 same(f->up, vec(0, 1, 0)) && !f->floor_constant_speed && !f->floor_stop_on_slope &&
                 f->floor_block_on_wall && f->slide_on_ceiling && !f->slides.items;
    gd_CharacterBody3D_set_floor_constant_speed_enabled(body, true);
    gd_CharacterBody3D_set_slide_on_ceiling_enabled(body, false);
    return agree && f->floor_constant_speed && f->floor_block_on_wall && !f->slide_on_ceiling;
}

static bool results_agree(gd_object *body, body_fields *f) {
    const struct {
        fh_vec3 *member;
        fh_vec3 (*get)(gd_object *);
    } vectors[] = {{&f->floor_normal, gd_CharacterBody3D_get_floor_normal},
                   {&f->wall_normal, gd_CharacterBody3D_get_wall_normal},
                   {&f->last_motion, gd_CharacterBody3D_get_last_motion},
                   {&f->platform_velocity, gd_CharacterBody3D_get_platform_velocity},
                   {&f->platform_angular_velocity, gd_CharacterBody3D_get_platform_angular_velocity},
                   {&f->real_velocity, gd_CharacterBody3D_get_real_velocity}};
    bool agree = true;
    for (size_t i = 0; i < COUNT(vectors) && agree; i++) {
        fh_vec3 before = *vectors[i].member;
        *vectors[i].member = vec(1, 2, 3);
        agree = same(vectors[i].get(body), vec(1, 2, 3));
        *vectors[i].member = before;
    }
    f->floor = true;
    agree = agree && gd_CharacterBody3D_is_on_floor_only(body);
    f->floor = false;
    f->ceiling = true;
    agree = agree && gd_CharacterBody3D_is_on_ceiling_only(body);
    f->ceiling = false;
    f->wall = true;
    return agree && gd_CharacterBody3D_is_on_wall_only(body);
}

static bool find_length_word(gd_packed *slides) {
    for (layout.length_word = 1; layout.length_word <= HEADER_WORDS; layout.length_word++) {
        uint64_t *word = (uint64_t *)slides->items - layout.length_word;
        if (*word == MOST_SLIDES * sizeof(motion_result)) {
            *word -= 1;
            bool is_length = (uint64_t)gd_PackedByteArray_size(slides) == *word;
            *word += 1;
            if (is_length) {
                return true;
            }
        }
    }
    return false;
}

static bool slides_agree(gd_object *body, body_fields *f) {
    gd_packed slides = new_slides();
    bool agree = find_length_word(&slides);
    if (agree) {
        motion_result *second = (motion_result *)slides.items + 1;
        second->collisions[0].collider_shape = 77;
        second->collision_count = 1;
        show_slides(f, &slides, 2);
        agree = gd_CharacterBody3D_get_slide_collision_count(body) == 2;
        gd_object *collision = agree ? gd_CharacterBody3D_get_slide_collision(body, 1) : NULL;
        agree = collision && gd_KinematicCollision3D_get_collision_count(collision) == 1 &&
                gd_KinematicCollision3D_get_collider_shape_index(collision, 0) == 77;
        unreference(collision);
        show_slides(f, &slides, 0);
    }
    engine_release(TYPE(PACKED_BYTE_ARRAY), &slides);
    return agree;
}

body_fields *body_fields_of(gd_object *body) {
    if (!layout.tested) {
        gd_object *sample = new_object("CharacterBody3D");
        body_fields *fields = find_by_velocity(sample);
        layout.tested = true;
        layout.holds =
            fields && settings_agree(sample, fields) && results_agree(sample, fields) && slides_agree(sample, fields);
        engine.destroy(sample);
        if (!layout.holds) {
            log_error(NULL,
                      "This Godot's CharacterBody3D is not laid out as Godot 4.6's is. Each FootholdBody3D moves as a "
                      "plain CharacterBody3D, and no FootholdCharacter3D moves. Update the addon.",
                      NULL);
        }
    }
    return layout.holds ? (body_fields *)((char *)body + layout.offset) : NULL;
}
