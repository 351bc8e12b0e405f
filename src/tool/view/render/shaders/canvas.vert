layout(location = 0) in vec2 position; // Clip space.
layout(location = 1) in vec2 local;
layout(location = 2) in vec3 shape;
layout(location = 3) in vec4 color;

out vec2 place;
flat out vec3 box;
flat out vec4 paint;

void main() {
    place = local;
    box = shape;
    paint = color;
    gl_Position = vec4(position, 0.0, 1.0);
}
