#version 330
uniform vec2 size;
uniform float danger;
out vec4 pixel;
void main() { pixel = vec4(danger, 0.3 * gl_FragCoord.y / size.y, 0.1, 1.0); }
