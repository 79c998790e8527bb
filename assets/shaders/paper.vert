#version 330

// On the page: from the middle of the viewport to its right and bottom edges; that middle; and the
// size of a pixel. They change in every frame, so they are set together.
uniform vec4 view[2];

in vec2 in_vert;
out vec2 page;
flat out float blur;

void main() {
    page = view[1].xy + view[0].xy * in_vert.x - view[0].zw * in_vert.y;
    blur = view[1].z;
    gl_Position = vec4(in_vert, 0.0, 1.0);
}
