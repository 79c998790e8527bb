#version 330
// Ruled paper without end, so that no level needs a texture of its size.

const vec3 RULE = vec3(0.66, 0.75, 0.83), MARGIN = vec3(0.886, 0.60, 0.64);
const float RULE_SPACING = 54.0;

uniform sampler2D noise;
uniform vec3 paper;
uniform float margin_x;
uniform float blur;  // the size of a pixel on the page

in vec2 page;
out vec4 fragment;

float line(float gap, float radius) {
    return clamp((radius - abs(gap)) / blur + 0.5, 0.0, min(1.0, 2.0 * radius / blur));
}

void main() {
    float fibre = texture(noise, page * vec2(1.0 / 620.0, 1.0 / 400.0)).r - 0.5;
    float cloud = texture(noise, page / 37000.0).r - 0.5;
    float rule = line((fract(page.y / RULE_SPACING) - 0.5) * RULE_SPACING, 0.8);
    vec3 colour = mix(paper, RULE, rule * (0.62 + 0.4 * fibre));
    colour = mix(colour, MARGIN, line(page.x - margin_x, 1.1) * (0.85 + 0.3 * fibre));
    fragment = vec4(colour * (1.0 + 0.028 * fibre + 0.022 * cloud), 1.0);
}
