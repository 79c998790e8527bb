#version 330

uniform vec4 view;  // the page's coordinates at the top left and bottom right

in vec2 in_vert;
out vec2 page;

void main() {
    page = mix(view.xy, view.zw, vec2(in_vert.x, -in_vert.y) * 0.5 + 0.5);
    gl_Position = vec4(in_vert, 0.0, 1.0);
}
