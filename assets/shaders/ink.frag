#version 330
// Only the copy that draws shades has them: a software renderer pays for every branch in every pixel.
#define SHADES 0

const int STROKE = 0, TRIANGLE = 1, OVAL = 2, LETTER = 3, SHADE = 4;
const vec3 LAMPLIGHT = vec3(1.0, 0.72, 0.25);

uniform sampler2D letters;
uniform vec4 lights[16];  // x, y and radius on the stage, and strength: see Canvas.shade
uniform int light_count;

flat in int kind;
flat in vec4 tint, detail, lines_a, dashes_a, lines_b, dashes_b;
flat in float blur, opacity;
in vec2 local, on_stage;
in vec3 shape;
out vec4 fragment;

vec3 dice(float seed) {
    vec3 p = fract(seed * vec3(0.1031, 0.1137, 0.0973));
    p += dot(p, p.yzx + 33.33);
    return fract((p.xxy + p.yzz) * p.zyx);
}

float ripple(float x) {
    float f = abs(fract(x) * 2.0 - 1.0);
    return f * f * (3.0 - 2.0 * f) - 0.5;
}

// Rows of dashes, each with its own offset, slant and pressure. Short dashes are stipple.
// lines: direction, spacing, half width. dashes: period, inked share, wobble, strength.
float hatch(vec4 lines, vec4 dashes) {
    float along = dot(local, lines.xy);
    float across = dot(local, vec2(-lines.y, lines.x)) / lines.z;
    float row = floor(across);
    float run = along / dashes.x + fract(row * row * 0.1137 + row * 0.618);
    vec3 luck = dice(row * 57.0 + floor(run) * 13.0);
    float part = fract(run) - 0.5;
    float wobble = dashes.z * ripple(along * 0.035 + luck.z * 5.0);
    float centre = 0.5 + (luck.x - 0.5) * 0.36 + part * (luck.y - 0.5) * 0.4 + wobble;
    float past_end = max(abs(part) - 0.5 * dashes.y * (0.75 + 0.25 * luck.y), 0.0) * dashes.x;
    float gap = length(vec2((fract(across) - centre) * lines.z, past_end));
    float radius = lines.w * (0.75 + 0.5 * luck.z) * (1.0 - 1.6 * part * part);
    float cover = clamp((radius - gap) / blur + 0.5, 0.0, min(1.0, 2.0 * radius / blur));
    return cover * dashes.w * (0.55 + 0.45 * luck.x);
}

// Its edges are shaded by hand: pen lines run ahead of the wash, into the light.
vec4 shade(float lines) {
    vec2 inset = min(shape.xy, detail.xy - shape.xy);
    float room = smoothstep(0.0, shape.z, inset.x) * smoothstep(0.0, shape.z, inset.y);
    float dark = 1.0;
    for (int each = 0; each < light_count; each++) {
        vec4 light = lights[each];
        dark *= 1.0 - light.w * (1.0 - smoothstep(0.55, 1.1, distance(on_stage, light.xy) / light.z));
    }
    float depth = dark * room;
    float cover = depth + 3.2 * depth * (1.0 - depth) * (min(lines, 1.0) * 0.75 - 0.1);
    cover = clamp(cover, 0.0, 1.0) * tint.a;
    float glow = 0.16 * room * (1.0 - dark) * (1.0 - cover);
    return vec4(tint.rgb * (1.0 + 0.5 * lines * depth) * cover + LAMPLIGHT * glow, cover + glow);
}

void main() {
    vec3 colour = tint.rgb;
    float cover = 1.0;
    float letter = texture(letters, kind == LETTER ? shape.xy : vec2(0.0), -0.5).r;
    if (kind == STROKE) {
        cover = clamp((shape.z - length(shape.xy)) / blur + 0.5, 0.0, min(1.0, 2.0 * shape.z / blur));
        vec2 speck = floor(local * 0.8);
        cover *= 1.0 - detail.z * dice(speck.x + speck.y * 157.0).x;
    } else if (kind == LETTER) {
        cover = letter;
    } else {
        if (kind == OVAL) cover = clamp((1.0 - length(shape.xy)) * shape.z / blur + 0.5, 0.0, 1.0);
        float lines = max(hatch(lines_a, dashes_a), hatch(lines_b, dashes_b));
        if (SHADES == 1 && kind == SHADE) {
            fragment = shade(lines) * opacity;
            return;
        }
        colour = mix(colour, detail.rgb, min(lines, 1.0) * detail.a);
    }
    float alpha = cover * tint.a * opacity;
    fragment = vec4(colour * alpha, alpha);
}
