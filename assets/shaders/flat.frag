#version 330
// The insides of large boxes. Without a GPU every pixel pays for all of a shader's branches, so
// the kinds of quad that cover the most have shaders of their own.

flat in vec4 colour;

out vec4 pixel;

void main() { pixel = colour; }
