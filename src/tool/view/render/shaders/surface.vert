// Skins and places a vertex, for the eye and for the sun.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 joint_indices;
layout(location = 5) in vec4 weights;

layout(std140) uniform Joints { mat4 joints[256]; };
uniform bool skinned;
uniform bool vertex_colors;
uniform mat4 node;      // From the mesh to the model, unless it is skinned.
uniform mat4 placement; // From the model to an offset from the eye.
uniform vec3 scale;
uniform mat4 projection;

out vec3 offset;
out vec3 object_position; // m
// A sample at a triangle's edge must not take values from beyond it.
centroid out vec3 smooth_normal;
centroid out vec4 vertex_color;
out vec2 texture_position;
out vec3 corner_shares;

void main() {
    mat4 to_model = node;
    if (skinned) {
        ivec4 i = ivec4(joint_indices);
        to_model = joints[i.x] * weights.x + joints[i.y] * weights.y + joints[i.z] * weights.z + joints[i.w] * weights.w;
    }
    vec4 in_model = to_model * vec4(position, 1.0);
    offset = (placement * in_model).xyz;
    object_position = in_model.xyz * scale;

    // The cofactors keep a normal square to its surface under any scale. The fragment shader settles its sign.
    mat3 m = mat3(placement) * mat3(to_model);
    vec3 turned = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal;
    smooth_normal = turned == vec3(0.0) ? turned : normalize(turned);

    vertex_color = vertex_colors ? color : vec4(1.0);
    texture_position = uv;
    corner_shares = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    gl_Position = projection * vec4(offset, 1.0);
}
