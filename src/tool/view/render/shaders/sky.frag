// A gradient, the sun, and one layer of cloud on each side of the horizon.

const vec3 ZENITH_COLOR = vec3(0.12, 0.38, 0.88);
const vec3 DEPTHS_COLOR = vec3(0.22, 0.45, 0.80);
const vec3 CLOUD_LIT = vec3(1.25, 1.2, 1.15);
const vec3 CLOUD_SHADED = vec3(0.66, 0.74, 0.90);
const vec3 SUN_COLOR = vec3(1.0, 0.85, 0.6);

uniform vec3 sun_direction;
uniform float drift;
uniform sampler2D clouds;

in vec3 ray;

out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    float height = abs(direction.y);
    bool above = direction.y > 0.0;
    vec3 color = mix(above ? ZENITH_COLOR : DEPTHS_COLOR, HORIZON_COLOR, exp(-6.0 * height));

    // The layers curve toward the horizon, which keeps far clouds from thinning into lines.
    vec2 place = direction.xz / (height + 0.22) * 0.23 + vec2(drift, above ? 0.0 : 0.5);
    float density = texture(clouds, place).r;
    float sunward = texture(clouds, place + sun_direction.xz * 0.02).r;
    float cover = above ? smoothstep(0.55, 0.64, density) : smoothstep(0.38, 0.58, density);
    vec3 cloud = mix(CLOUD_SHADED, CLOUD_LIT, clamp(0.6 + 4.0 * (density - sunward), 0.0, 1.0));

    float toward_sun = max(dot(direction, sun_direction), 0.0);
    color += SUN_COLOR * (0.25 * pow(toward_sun, 24.0) + 4.0 * smoothstep(0.9990, 0.9996, toward_sun));
    pixel = vec4(to_display(mix(color, cloud, cover * smoothstep(0.0, 0.14, height))), 1.0);
}
