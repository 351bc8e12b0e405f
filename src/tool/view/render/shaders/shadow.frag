// Leaves only depth, with holes where the texture has them.

uniform bool textured;
uniform sampler2D color_map;

in vec2 texture_position;

void main() {
    if (textured && texture(color_map, texture_position).a < CUTOUT_ALPHA) {
        discard;
    }
}
