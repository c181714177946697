#version 330
// One pass of a blur. The first keeps only strong colours, so that text stays sharp.

uniform sampler2D source;
uniform vec2 stride;
uniform bool picks;

in vec2 uv;
out vec4 pixel;

vec3 tap(float away) {
    vec3 rgb = texture(source, uv + stride * away).rgb;
    float most = max(rgb.r, max(rgb.g, rgb.b)), least = min(rgb.r, min(rgb.g, rgb.b));
    return picks ? rgb * smoothstep(0.4, 1.0, most) * smoothstep(0.08, 0.35, most - least) : rgb;
}

void main() {
    vec3 sum = 0.227 * tap(0.0) + 0.316 * (tap(1.385) + tap(-1.385)) + 0.07 * (tap(3.231) + tap(-3.231));
    pixel = vec4(sum, 1.0);
}
