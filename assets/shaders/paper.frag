#version 330
// Paper without end, so that no level needs a texture of its size. See client/render/papers.py.

uniform sampler2D noise;
uniform vec3 paper;
uniform vec4 rule, margin, stain;  // each a colour and its strength
uniform vec2 spacing;  // between upright rules, and between level ones
uniform vec3 grain;  // of the fibre; of the clouding; the size of the stains
uniform float margin_x;

in vec2 page;
flat in float blur;  // the size of a pixel on the page
out vec4 fragment;

float line(float gap, float radius) {
    return clamp((radius - abs(gap)) / blur + 0.5, 0.0, min(1.0, 2.0 * radius / blur));
}

void main() {
    float fibre = texture(noise, page * vec2(1.0 / 620.0, 1.0 / 400.0)).r - 0.5;
    float cloud = texture(noise, page / grain.z).r - 0.5;
    vec2 gaps = abs((fract(page / spacing) - 0.5) * spacing);
    float ruled = line(min(gaps.x, gaps.y), 0.8) * (0.62 + 0.4 * fibre);
    vec3 colour = mix(paper, stain.rgb, stain.a * smoothstep(0.05, 0.45, cloud + 0.12 * fibre));
    colour = mix(colour, rule.rgb, rule.a * ruled);
    colour = mix(colour, margin.rgb, margin.a * line(page.x - margin_x, 1.1) * (0.85 + 0.3 * fibre));
    fragment = vec4(colour * (1.0 + grain.x * fibre + grain.y * cloud), 1.0);
}
