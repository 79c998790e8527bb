#version 330
// A page is taken by its bottom corner and rolled over a cylinder, off the one beneath.
// Lengths are in page heights, with y up.

const vec2 PAGE = vec2(16.0 / 9.0, 1.0);
const vec3 BACK = vec3(0.975, 0.945, 0.875), RULE = vec3(0.62, 0.74, 0.86), INK = vec3(0.12, 0.14, 0.19);
const float RADIUS = 0.085, PI = 3.14159265;

uniform sampler2D picture;
uniform float progress;  // 0 to 1
uniform bool backward;

in vec2 place;
out vec4 fragment;

vec3 printed(vec2 at) {
    at /= PAGE;
    return texture(picture, vec2(backward ? 1.0 - at.x : at.x, at.y)).rgb;
}

float beyond_edge(vec2 at) {
    vec2 outside = abs(at - PAGE / 2.0) - PAGE / 2.0;
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
}

void main() {
    vec2 at = vec2(backward ? 1.0 - place.x : place.x, place.y) * PAGE;
    float slant = mix(0.62, 0.1, progress);
    vec2 way = vec2(cos(slant), -sin(slant));
    float fold = mix(PAGE.x * way.x, way.y - 2.0 * RADIUS, progress);
    float past = dot(at, way) - fold;
    float angle = asin(clamp(past / RADIUS, 0.0, 1.0));
    vec2 on_fold = at - way * past;
    vec2 front = past < 0.0 ? at : on_fold + way * RADIUS * angle;
    vec2 back = on_fold + way * (past < 0.0 ? PI * RADIUS - past : RADIUS * (PI - angle));
    float edge = max(beyond_edge(back), past - RADIUS);
    float shadow = 0.3 * (1.0 - smoothstep(0.0, 0.09, edge)) * smoothstep(0.0, 0.08, progress);

    fragment = vec4(0.0, 0.0, 0.0, shadow);
    if (past < RADIUS && beyond_edge(front) <= 0.0) {
        fragment = vec4(printed(front) * (1.0 - shadow) * (1.0 - 0.15 * angle), 1.0);
    }
    float ruled = 1.0 - smoothstep(0.0, 0.05, abs(fract(back.y * 27.0) - 0.5));
    vec3 paper = mix(mix(BACK, printed(back), 0.09), RULE, 0.4 * ruled) * (1.0 - 0.11 * angle * angle);
    paper = mix(paper, INK, 0.8 * smoothstep(-0.0035, -0.002, edge));
    fragment = mix(fragment, vec4(paper, 1.0), 1.0 - smoothstep(-0.001, 0.0, edge));
}
