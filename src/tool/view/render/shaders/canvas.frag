// A rounded box or a letter. Its colour is already as the display takes it.

uniform sampler2D font;

in vec2 place;    // Pixels from the box's centre, or a place in the font.
flat in vec3 box; // Half its size, and its corners' radius. Zeros for a letter.
flat in vec4 paint;

out vec4 pixel;

void main() {
    float outside = length(max(abs(place) - box.xy + box.z, 0.0)) - box.z;
    float cover = box.x > 0.0 ? clamp(0.5 - outside, 0.0, 1.0) : textureLod(font, place, 0.0).r;
    pixel = vec4(paint.rgb, paint.a * cover);
}
