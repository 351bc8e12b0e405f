// Lights a surface from either side: ambient light, the sun and its shadows, then haze.

const int STYLE_PAINTED = 0;
const int STYLE_GRIDDED = 1;
const int STYLE_PLAIN = 2;
const int STYLE_COLLIDER = 3;

const vec3 FLOOR_COLOR = vec3(0.34, 0.52, 0.27);
const vec3 WALL_COLOR = vec3(0.68, 0.55, 0.42);
const vec3 WALKABLE_COLOR = vec3(0.12, 0.44, 0.38);
const vec3 STEEP_COLOR = vec3(0.66, 0.25, 0.19);
const vec3 LANTERN_COLOR = vec3(1.15, 0.98, 0.72);
const float NORMAL_BIAS = 1.5;   // texels
const float VOLUME_MARGIN = 0.1; // The share of a volume, at its rim, over which its shadows fade into the next one's.
const float LEAST_OPACITY = 0.3; // Of glass, which would otherwise cover no sample at all.

uniform mat4 placement;
uniform vec3 scale;
uniform int style;
uniform vec4 tint;
uniform float opacity; // Of the whole instance.
uniform int alpha_mode;
uniform float cutoff;
uniform vec2 alpha_range; // What this pass draws: from the first, up to but not including the second.
uniform bool textured;
uniform sampler2D color_map;

uniform vec3 ambient;
uniform vec3 sun_direction;
uniform vec3 sun_light;
uniform sampler2DArrayShadow shadow_maps;
uniform int volume_count;
uniform mat4 volumes[2];
uniform float texel_sizes[2];
uniform float haze_distance;
uniform vec3 up;
uniform float min_walkable_rise;
uniform vec4 landing_spot; // Its offset from the eye, and its radius.
uniform vec4 lantern;      // Its offset from the eye, and its reach.
uniform float lantern_brightness;

in vec3 offset;
in vec3 object_position;
centroid in vec3 smooth_normal;
centroid in vec4 vertex_color;
in vec2 texture_position;
in vec3 corner_shares;

out vec4 pixel;

// A chequer of metres, which fades where it is too fine to show.
float grid_shade(vec3 face_normal) {
    vec3 across = abs(face_normal * mat3(placement) / scale);
    vec2 place = across.y > 0.7 * max(across.x, across.z) ? object_position.xz
                 : across.x > 1.01 * across.z             ? object_position.zy
                                                          : object_position.xy;
    vec2 blur = fwidth(place) + 1e-5;
    vec2 wave = clamp((abs(fract(place * 0.5 - 0.25) - 0.5) * 4.0 - 1.0) / blur, -1.0, 1.0);
    return 0.94 + 0.06 * wave.x * wave.y;
}

vec4 surface_color(vec3 face_normal) {
    if (style == STYLE_PAINTED) {
        vec4 texel = textured ? texture(color_map, texture_position) : vec4(1.0);
        return vec4(tint.rgb * vertex_color.rgb * texel.rgb,
                    material_alpha(alpha_mode, cutoff, tint.a * vertex_color.a, texel.a));
    }
    bool walkable = dot(face_normal, up) >= min_walkable_rise;
    if (style == STYLE_GRIDDED) {
        return vec4((walkable ? FLOOR_COLOR : WALL_COLOR) * grid_shade(face_normal), 1.0);
    }
    if (style == STYLE_COLLIDER) {
        vec3 pixels_from_edges = corner_shares / (fwidth(corner_shares) + 1e-6);
        float inside = clamp(min(pixels_from_edges.x, min(pixels_from_edges.y, pixels_from_edges.z)), 0.0, 1.0);
        return vec4((walkable ? WALKABLE_COLOR : STEEP_COLOR) * mix(0.35, 1.0, inside), 1.0);
    }
    return vec4(tint.rgb, 1.0);
}

vec3 in_volume(int volume, vec3 face_normal) {
    return (volumes[volume] * vec4(offset + face_normal * (NORMAL_BIAS * texel_sizes[volume]), 1.0)).xyz;
}

// 1 well inside a volume, and 0 outside it.
float cover(vec3 place) {
    return abs(place.z) < 1.0 ? clamp((1.0 - max(abs(place.x), abs(place.y))) / VOLUME_MARGIN, 0.0, 1.0) : 0.0;
}

#ifdef DRAFT
float sunlit_share(vec3 face_normal) {
    vec3 place = in_volume(0, face_normal) * 0.5 + 0.5;
    return mix(1.0, texture(shadow_maps, vec4(place.xy, 0.0, place.z)), cover(place * 2.0 - 1.0));
}
#else
// A tent filter over five texels a side, from nine filtered reads.
float unshadowed(int volume, vec3 place) {
    vec2 size = vec2(textureSize(shadow_maps, 0).xy);
    vec2 texel = (place.xy * 0.5 + 0.5) * size;
    vec2 corner = floor(texel + 0.5);
    vec2 f = texel + 0.5 - corner;
    vec2 weights[3] = vec2[3](3.0 - 2.0 * f, vec2(5.0), 1.0 + 2.0 * f);
    vec2 shifts[3] = vec2[3]((2.0 - f) / weights[0] - 2.5, (2.0 + f) / 5.0 - 0.5, f / weights[2] + 1.5);
    float sum = 0.0;
    for (int x = 0; x < 3; x++) {
        for (int y = 0; y < 3; y++) {
            vec2 at = (corner + vec2(shifts[x].x, shifts[y].y)) / size;
            sum += weights[x].x * weights[y].y * texture(shadow_maps, vec4(at, volume, place.z * 0.5 + 0.5));
        }
    }
    return sum / 81.0;
}

float sunlit_share(vec3 face_normal) {
    float shadow = 0.0;
    float left = 1.0;
    for (int volume = 0; volume < volume_count && left > 0.0; volume++) {
        vec3 place = in_volume(volume, face_normal);
        float share = left * cover(place);
        if (share > 0.0) {
            shadow += share * (1.0 - unshadowed(volume, place));
            left -= share;
        }
    }
    return 1.0 - shadow;
}
#endif

// More from above, from the sun's side and from the eye's, so that a room with no sun still has a shape.
vec3 ambient_light(vec3 normal) {
    vec3 bounce = vec3(0.8, 0.72, 0.6);
    vec3 sky = vec3(0.98, 1.04, 1.16);
    float sides = 0.9 + 0.18 * dot(normal, sun_direction) + 0.35 * abs(dot(normal, normalize(offset)));
    return ambient * mix(bounce, sky, 0.5 + 0.5 * dot(normal, up)) * sides;
}

vec3 lantern_light(vec3 normal) {
    vec3 way = (lantern.xyz - offset) / lantern.w;
    return LANTERN_COLOR * lantern_brightness * max(dot(normal, normalize(way)), 0.0) / (1.0 + dot(way, way));
}

float landing_shade(vec3 face_normal) {
    float reach = distance(offset, landing_spot.xyz) / max(landing_spot.w, 1e-9);
    return 1.0 - 0.4 * (1.0 - smoothstep(0.5, 1.0, reach)) * max(dot(face_normal, up), 0.0);
}

void main() {
    vec3 face_normal = normalize(cross(dFdx(offset), dFdy(offset)));
    vec3 normal = smooth_normal == vec3(0.0) ? face_normal : normalize(smooth_normal);
    normal = faceforward(normal, -face_normal, normal);
    vec4 color = surface_color(face_normal);
    if (color.a < alpha_range.x || color.a >= alpha_range.y) {
        discard;
    }
    color.a *= max(alpha_mode == ALPHA_UNSTATED ? opacity * tint.a : opacity, LEAST_OPACITY);

    vec3 light = ambient_light(normal) * (1.0 - 0.3 * lantern_brightness) + lantern_light(normal);
    float facing = dot(normal, sun_direction);
    if (facing > 0.0) {
        light += sun_light * facing * sunlit_share(face_normal);
    }
    float depth = length(offset) / haze_distance;
    vec3 lit = color.rgb * light * landing_shade(face_normal);
    pixel = vec4(to_display(mix(HORIZON_COLOR, lit, exp(-2.0 * depth * depth))), color.a);
}
