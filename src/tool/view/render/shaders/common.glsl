#version 330 core
// Comes before every shader. Colours are linear until to_display.

const vec3 HORIZON_COLOR = vec3(0.74, 0.83, 0.92);

// As in model.h.
const int ALPHA_UNSTATED = 0;
const int ALPHA_OPAQUE = 1;
const int ALPHA_MASK = 2;
const int ALPHA_BLEND = 3;
const float CUTOUT_ALPHA = 0.5; // With no cutoff stated, less is a hole: in a texture, or in a shadow.

// `tint` is the alpha of the material's colour and of the vertex together.
float material_alpha(int mode, float cutoff, float tint, float texel) {
    if (mode == ALPHA_UNSTATED) {
        return step(CUTOUT_ALPHA, texel);
    }
    return mode == ALPHA_OPAQUE ? 1.0 : mode == ALPHA_MASK ? step(cutoff, tint * texel) : tint * texel;
}

vec3 to_display(vec3 color) {
    // Light above the knee is eased toward white instead of being clipped.
    const float KNEE = 0.75;
    vec3 excess = max(color - KNEE, 0.0);
    vec3 eased = min(color, KNEE) + excess / (1.0 + excess / (1.0 - KNEE));
    return pow(max(eased, 0.0), vec3(1.0 / 2.2));
}
