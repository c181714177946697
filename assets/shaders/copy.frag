#version 330
// A texture over the whole target.

uniform sampler2D source;
uniform vec2 zoom;   // of the part of it that is used; a negative y turns it upside down
uniform vec4 scrim;  // a colour laid over it
uniform float opacity;

in vec2 uv;
out vec4 pixel;

void main() {
    vec3 rgb = texture(source, 0.5 + (uv - 0.5) * zoom).rgb;
    pixel = vec4(mix(rgb, scrim.rgb, scrim.a), opacity);
}
