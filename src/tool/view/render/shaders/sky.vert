// One triangle that covers the picture, at the greatest depth.

uniform vec3 forward;
uniform vec3 right; // To the picture's edge.
uniform vec3 up;

out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = forward + right * corner.x + up * corner.y;
    gl_Position = vec4(corner, 1.0, 1.0);
}
