#version 330

uniform vec2 middle;  // of the viewport, on the page
uniform vec4 axes;    // from there to its right edge, and to its bottom edge

in vec2 in_vert;
out vec2 page;

void main() {
    page = middle + axes.xy * in_vert.x - axes.zw * in_vert.y;
    gl_Position = vec4(in_vert, 0.0, 1.0);
}
