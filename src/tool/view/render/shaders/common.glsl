#version 330 core
// Comes before every shader. Colours are linear until to_display.

const vec3 HORIZON_COLOR = vec3(0.74, 0.83, 0.92);
const float CUTOUT_ALPHA = 0.5; // A texel that is clearer than this is a hole.

vec3 to_display(vec3 color) {
    // Light above the knee is eased toward white instead of being clipped.
    const float KNEE = 0.75;
    vec3 excess = max(color - KNEE, 0.0);
    vec3 eased = min(color, KNEE) + excess / (1.0 + excess / (1.0 - KNEE));
    return pow(max(eased, 0.0), vec3(1.0 / 2.2));
}
