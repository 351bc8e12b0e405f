#include "view/render/renderer.h"

#include "io/limits.h"

#define SHADOW_UNIT 1        /* The texture unit. Materials use unit 0. */
#define SHADOW_SLOPE_BIAS 2  /* texels */
#define SHADOW_DEPTH_BIAS 16 /* units of depth */
#define NO_RISE 2.0F         /* More than any normal has. */
#define POSE_REACH 2.0F      /* How much further than at rest a clip may take a model's vertices. */
#define CLEAR_ALPHA 0.002F   /* Less cannot be seen in 8 bits. */
#define SOLID_ALPHA 0.99F    /* From here a blended material is drawn as a solid, which hides what is behind it. */
#define NO_ALPHA 2.0F        /* More than any material has. */

/* One drawing of the instances, from the eye or from the sun. */
struct pass {
    const struct frame *frame;
    GLuint program;
    mat4s projection;
    bool shadow;
    bool translucent; /* It draws those instances, and the partly clear places of blended materials. */
};

bool renderer_create(struct renderer *renderer, struct report *report) {
    glGenBuffers(1, &renderer->joint_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->joint_buffer);
    glBufferData(GL_UNIFORM_BUFFER, LIMIT_JOINTS * sizeof(mat4s), NULL, GL_STREAM_DRAW);
    glGenTextures(1, &renderer->shadow_maps);
    glGenFramebuffers(1, &renderer->shadow_framebuffer);
    return program_create(&renderer->surface_program, "surface.vert", "surface.frag", "", report) &&
           program_create(&renderer->draft_program, "surface.vert", "surface.frag", "#define DRAFT", report) &&
           program_create(&renderer->shadow_program, "surface.vert", "shadow.frag", "", report) &&
           sky_create(&renderer->sky, report);
}

void renderer_destroy(struct renderer *renderer) {
    sky_destroy(&renderer->sky);
    glDeleteProgram(renderer->surface_program);
    glDeleteProgram(renderer->draft_program);
    glDeleteProgram(renderer->shadow_program);
    glDeleteBuffers(1, &renderer->joint_buffer);
    glDeleteTextures(1, &renderer->shadow_maps);
    glDeleteFramebuffers(1, &renderer->shadow_framebuffer);
}

/* Tests only the four sides of the volume. */
static bool is_out_of_sight(const struct pass *pass, const struct instance *instance, mat4s placement) {
    const struct model *model = instance->model->model;
    vec3s centre = glms_mat4_mulv3(placement, glms_vec3_center(to_vec3s(model->lower), to_vec3s(model->upper)), 1);
    vec3s size =
        glms_vec3_mul(glms_vec3_sub(to_vec3s(model->upper), to_vec3s(model->lower)), to_vec3s(instance->scale));
    float radius = glms_vec3_norm(size) / 2 * (instance->animated ? POSE_REACH : 1) + instance->slack;
    vec4s planes[6];
    glms_frustum_planes(pass->projection, planes);
    for (int side = GLM_LEFT; side <= GLM_TOP; side++) {
        if (glms_vec4_dot(planes[side], glms_vec4(centre, 1)) < -radius) {
            return true;
        }
    }
    return false;
}

static void upload_joints(const struct model_mesh *mesh, const struct pose *pose) {
    mat4s joints[LIMIT_JOINTS];
    for (size_t i = 0; i < mesh->joints.count; i++) {
        const struct model_joint *joint = &mesh->joints.items[i];
        joints[i] = glms_mat4_mul(pose->matrices[joint->node], from_model_matrix(&joint->inverse_bind));
    }
    /* Fresh storage, so that the driver need not wait for the draws that still use the old. */
    glBufferData(GL_UNIFORM_BUFFER, sizeof joints, NULL, GL_STREAM_DRAW);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, (GLsizeiptr)(mesh->joints.count * sizeof *joints), joints);
}

static const struct model_material *material_of(const struct model *model, const struct model_mesh *mesh) {
    static const struct model_material PLAIN = {.color = {1, 1, 1, 1}, .texture = MODEL_NONE};
    return mesh->material == MODEL_NONE ? &PLAIN : &model->materials.items[mesh->material];
}

static void set_material(const struct pass *pass, const struct instance *instance, int index) {
    const struct gpu_model *gpu = instance->model;
    const struct model_mesh *mesh = &gpu->model->meshes.items[index];
    const struct model_material *material = material_of(gpu->model, mesh);
    vec4s color = {{material->color[0], material->color[1], material->color[2], material->color[3]}};
    bool blank = gpu->meshes[index].blank && (!gpu->meshes[index].colored || instance->no_vertex_colors);
    program_set_int(pass->program, "style",
                    instance->style == STYLE_GRIDDED && !blank ? STYLE_PAINTED : (int)instance->style);
    program_set_vec4(pass->program, "tint", glms_vec4_mul(color, glms_vec4(to_vec3s(instance->color), 1)));
    program_set_int(pass->program, "alpha_mode", (int)material->alpha);
    program_set_float(pass->program, "cutoff", material->cutoff);
    glUniform2f(glGetUniformLocation(pass->program, "alpha_range"), pass->translucent ? CLEAR_ALPHA : SOLID_ALPHA,
                pass->translucent && !instance->translucent ? SOLID_ALPHA : NO_ALPHA);
    bool textured = material->texture != MODEL_NONE;
    program_set_int(pass->program, "textured", textured);
    glBindTexture(GL_TEXTURE_2D, textured ? gpu->textures[material->texture] : 0);
    glBindSampler(0, textured ? gpu->samplers[mesh->material] : 0);
}

static void draw_instance(const struct pass *pass, const struct instance *instance) {
    vec3s offset = offset_between(pass->frame->lens.view.position, instance->position);
    mat4s placement = compose_matrix(offset, instance->rotation, instance->scale);
    if (instance->turn != NULL) {
        placement = glms_quat_rotate(placement, to_versors(*instance->turn));
    }
    if (is_out_of_sight(pass, instance, placement)) {
        return;
    }
    struct gpu_model *gpu = instance->model;
    pose_evaluate(&gpu->pose, gpu->model, &instance->clips);
    program_set_matrices(pass->program, "placement", &placement, 1);
    program_set_vec3(pass->program, "scale", to_vec3s(instance->scale));
    program_set_float(pass->program, "opacity", instance->opacity);
    program_set_int(pass->program, "vertex_colors", !instance->no_vertex_colors);
    program_set_float(pass->program, "min_walkable_rise",
                      instance->unstandable ? NO_RISE : cosf(pass->frame->max_slope));
    for (size_t i = 0; i < gpu->model->parts.count; i++) {
        const struct model_part *part = &gpu->model->parts.items[i];
        const struct model_mesh *mesh = &gpu->model->meshes.items[part->mesh];
        bool solid = !instance->translucent && material_of(gpu->model, mesh)->alpha != MODEL_BLEND;
        if ((pass->translucent && solid) || (part->hidden && instance->collider_names) ||
            gpu->model->nodes.items[part->node].invisible) {
            continue;
        }
        if (mesh->joints.count > 0) {
            upload_joints(mesh, &gpu->pose);
        }
        program_set_int(pass->program, "skinned", mesh->joints.count > 0);
        program_set_matrices(pass->program, "node", &gpu->pose.matrices[part->node], 1);
        set_material(pass, instance, part->mesh);
        glBindVertexArray(gpu->meshes[part->mesh].array);
        glDrawElements(GL_TRIANGLES, (GLsizei)mesh->indices.count, GL_UNSIGNED_INT, NULL);
    }
}

static void draw_pass(const struct pass *pass) {
    program_set_matrices(pass->program, "projection", &pass->projection, 1);
    for (size_t i = 0; i < pass->frame->instances.count; i++) {
        const struct instance *instance = &pass->frame->instances.items[i];
        bool belongs = pass->translucent ? instance->translucent || instance->model->blends : !instance->translucent;
        if (pass->shadow ? instance->casts_shadow : instance->opacity > 0 && belongs) {
            draw_instance(pass, instance);
        }
    }
    glBindSampler(0, 0);
}

static void resize_shadow_maps(struct renderer *renderer, int size) {
    if (size == renderer->shadow_map_size) {
        return;
    }
    renderer->shadow_map_size = size;
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D_ARRAY, renderer->shadow_maps);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, size, size, SUN_MAX_VOLUMES, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
}

static void draw_shadow_maps(struct renderer *renderer, const struct frame *frame, const struct sun *sun) {
    resize_shadow_maps(renderer, sun->map_size);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, sun->map_size, sun->map_size);
    glUseProgram(renderer->shadow_program);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(SHADOW_SLOPE_BIAS, SHADOW_DEPTH_BIAS);
    if (sun->fitted) {
        glEnable(GL_DEPTH_CLAMP);
    }
    for (int i = 0; i < sun->volume_count; i++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, renderer->shadow_maps, 0, i);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_pass(&(struct pass){frame, renderer->shadow_program, sun->volumes[i], true, false});
    }
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static GLuint surface_program(const struct renderer *renderer, const struct frame *frame) {
    return frame->draft ? renderer->draft_program : renderer->surface_program;
}

static void draw_surfaces(const struct renderer *renderer, const struct frame *frame, const struct sun *sun) {
    GLuint program = surface_program(renderer, frame);
    glUseProgram(program);
    program_set_vec3(program, "ambient", to_vec3s(frame->scene->world.ambient));
    program_set_vec3(program, "sun_direction", sun->direction);
    program_set_vec3(program, "sun_light", sun->light);
    program_set_int(program, "shadow_maps", SHADOW_UNIT);
    program_set_int(program, "volume_count", sun->volume_count);
    program_set_matrices(program, "volumes", sun->volumes, sun->volume_count);
    glUniform1fv(glGetUniformLocation(program, "texel_sizes"), sun->volume_count, sun->texel_sizes);
    program_set_float(program, "haze_distance", frame->haze_distance);
    program_set_vec3(program, "up", to_vec3s(frame->up));
    vec3s spot = offset_between(frame->lens.view.position, frame->landing_spot.position);
    program_set_vec4(program, "landing_spot", glms_vec4(spot, frame->landing_spot.radius));
    vec3s lantern = offset_between(frame->lens.view.position, frame->lantern.position);
    program_set_vec4(program, "lantern", glms_vec4(lantern, frame->lantern.reach));
    program_set_float(program, "lantern_brightness", frame->lantern.brightness);
    /* A fading player, and glass in OBJ and FBX, cover part of each pixel's samples, so nothing needs sorting. */
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    draw_pass(&(struct pass){frame, program, lens_matrix(&frame->lens), false, false});
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

/* Coverage is too coarse for these, and a draft picture lacks it in any case. The program keeps its uniforms. */
static void draw_translucent(const struct renderer *renderer, const struct frame *frame) {
    GLuint program = surface_program(renderer, frame);
    glUseProgram(program);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    draw_pass(&(struct pass){frame, program, lens_matrix(&frame->lens), false, true});
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void renderer_draw(struct renderer *renderer, const struct frame *frame, const struct target *target) {
    GLint max_map_size = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_map_size);
    struct sun sun = sun_for_frame(frame, max_map_size);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    draw_shadow_maps(renderer, frame, &sun);
    target_begin(target);
    draw_surfaces(renderer, frame, &sun);
    sky_draw(&renderer->sky, frame, &sun);
    draw_translucent(renderer, frame);
    glDisable(GL_DEPTH_TEST);
    target_resolve(target);
}
