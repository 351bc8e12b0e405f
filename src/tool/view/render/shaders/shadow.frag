// Leaves only depth, with holes where the material has them.

uniform vec4 tint;
uniform int alpha_mode;
uniform float cutoff;
uniform bool textured;
uniform sampler2D color_map;

centroid in vec4 vertex_color;
in vec2 texture_position;

void main() {
    float texel = textured ? texture(color_map, texture_position).a : 1.0;
    if (material_alpha(alpha_mode, cutoff, tint.a * vertex_color.a, texel) < CUTOUT_ALPHA) {
        discard;
    }
}
