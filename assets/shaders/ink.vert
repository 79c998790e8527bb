#version 330
// One instance is one mark on the page: a stroke, a triangle, an oval, a letter or a shade.
// All share a program, so that a whole frame is one draw call, in the order it was drawn.

const int STROKE = 0, TRIANGLE = 1, OVAL = 2, LETTER = 3, SHADE = 4;
const int SEGMENTS = 6;  // a stroke's strip has these, and a cap at each end

uniform vec2 stage;         // the size of the viewport, in stage units
uniform float pixel;        // the size of a pixel, in stage units
uniform float boil_phase;
uniform vec4 hatches[36];   // four for each pattern: see client/render/patterns.py
uniform sampler2D depot;    // marks of five texels and placings of two: client/render/depot.py

// Where the mark would lie if it were the first instance, and where its placing lies.
in ivec2 addresses;

flat out int kind;
flat out vec4 tint, detail, lines_a, dashes_a, lines_b, dashes_b;
flat out float blur, opacity;
out vec2 local, on_stage;
out vec3 shape;

vec4 stored(int texel) {
    return texelFetch(depot, ivec2(texel & 1023, texel >> 10), 0);
}

float pressure(float along, float seed) {
    return 1.0 + 0.16 * sin(along * 0.083 + seed) + 0.09 * sin(along * 0.21 + seed * 1.7);
}

void main() {
    int mark = addresses.x + 5 * gl_InstanceID;
    vec4 first_points = stored(mark), last_points = stored(mark + 1);
    vec4 colour = stored(mark + 2);
    vec4 form = stored(mark + 3), extra = stored(mark + 4);
    vec4 axes = stored(addresses.y);
    vec4 placing = stored(addresses.y + 1);  // x, y, opacity, boil in px
    vec2 p0 = first_points.xy, p1 = first_points.zw, p2 = last_points.xy, p3 = last_points.zw;
    kind = int(form.x);
    tint = colour;
    detail = extra;
    opacity = placing.z;
    blur = pixel / sqrt(max(abs(axes.x * axes.w - axes.y * axes.z), 1e-8));
    int pattern = (kind == STROKE || kind == LETTER) ? 0 : 4 * int(form.y);
    lines_a = hatches[pattern];
    dashes_a = hatches[pattern + 1];
    lines_b = hatches[pattern + 2];
    dashes_b = hatches[pattern + 3];

    int corner = min(gl_VertexID, 3);
    vec2 quad = vec2(corner & 1, corner >> 1);
    float boil = 0.0;
    shape = vec3(0.0);
    if (kind == STROKE) {
        int row = (gl_VertexID >> 1) - 1;
        float t = clamp(float(row) / SEGMENTS, 0.0, 1.0), s = 1.0 - t;
        local = s * s * s * p0 + 3.0 * s * t * (s * p1 + t * p2) + t * t * t * p3;
        vec2 heading = s * s * (p1 - p0) + 2.0 * s * t * (p2 - p1) + t * t * (p3 - p2);
        heading = normalize(heading + (p3 - p0) * 1e-3 + vec2(1e-6, 0.0));
        float swell = mix(1.0, pressure(local.x + 1.3 * local.y, form.w), extra.w);
        float radius = 0.5 * mix(form.y, form.z, t) * swell;
        float reach = radius + blur;
        float across = (gl_VertexID & 1) == 0 ? -reach : reach;
        float beyond = reach * (row < 0 ? -extra.x : row > SEGMENTS ? extra.y : 0.0);
        local += heading * beyond + vec2(-heading.y, heading.x) * across;
        shape = vec3(across, beyond, radius);
        boil = placing.w;
    } else if (kind == TRIANGLE) {
        local = gl_VertexID == 0 ? p0 : gl_VertexID == 1 ? p1 : p2;
    } else if (kind == OVAL) {
        vec2 offset = (2.0 * quad - 1.0) * (p1 + blur);
        local = p0 + offset;
        shape = vec3(offset / p1, min(p1.x, p1.y));
    } else if (kind == SHADE) {
        local = p0 + quad * p1;
        shape = vec3(quad * p1, p2.x);
        detail.xy = p1;
    } else {
        local = p0 + quad.x * p1 + quad.y * p2;
        shape.xy = mix(extra.xy, extra.zw, quad);
    }

    // The wobble depends on place alone, so strokes that meet stay joined.
    vec2 wave = vec2(dot(local, vec2(0.031, 0.047)), dot(local, vec2(-0.043, 0.029)));
    vec2 wobble = 0.6 * sin(wave + boil_phase * vec2(2.4, 1.9))
                + 0.4 * sin(2.3 * wave.yx - boil_phase * vec2(3.7, 2.9));
    vec2 drawn = local + 0.7071 * boil * wobble;
    on_stage = axes.xy * drawn.x + axes.zw * drawn.y + placing.xy;
    gl_Position = vec4((on_stage / stage * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
