#version 330
// One picture, as a quad on the stage.

uniform vec2 stage;
uniform vec2 middle, across, down;  // the last two lead from the middle to an edge

in vec2 in_vert, in_uv;
out vec2 place;

void main() {
    place = vec2(in_uv.x, 1.0 - in_uv.y);
    vec2 on_stage = middle + across * in_vert.x - down * in_vert.y;
    gl_Position = vec4((on_stage / stage * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
