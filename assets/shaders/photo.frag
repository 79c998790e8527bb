#version 330
// Instant film: shapes come up out of a grey murk first, and colour last.

const vec3 MURK = vec3(0.42, 0.47, 0.47), SEPIA = vec3(0.95, 0.86, 0.72);

uniform sampler2D picture;
uniform float developed;  // 0 to 1

in vec2 place;
out vec4 fragment;

void main() {
    vec3 colour = texture(picture, place, -0.4).rgb;
    vec3 toned = SEPIA * dot(colour, vec3(0.3, 0.59, 0.11));
    vec2 from_middle = place - 0.5;
    float edge = dot(from_middle, from_middle);
    colour = mix(toned, colour, smoothstep(0.45, 1.0, developed)) * (1.0 - 0.42 * edge);
    fragment = vec4(mix(MURK, colour, smoothstep(edge * 0.4, 0.7, developed)), 1.0);
}
