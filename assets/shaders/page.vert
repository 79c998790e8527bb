#version 330
// The whole viewport, for a page that is being turned.

in vec2 in_vert, in_uv;
out vec2 place;

void main() {
    place = in_uv;
    gl_Position = vec4(in_vert, 0.0, 1.0);
}
