#version 330
// An old television: scan lines, colours that bleed sideways, and dim corners.
// It does not bend the picture, so the mouse still points at what it seems to.

uniform sampler2D frame;
uniform vec2 size;
uniform float time;

out vec4 pixel;

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    float pitch = max(2.0, round(size.y / 270.0));  // the pixels from one scan line to the next
    vec2 bleed = vec2(0.3 * pitch / size.x, 0.0);

    vec3 left = texture(frame, uv - bleed).rgb;
    vec3 right = texture(frame, uv + bleed).rgb;
    vec3 rgb = vec3(right.r, (left.g + right.g) / 2.0, left.b);

    // A bright line spreads into the gap beside it, which keeps text easy to read.
    float brightness = max(rgb.r, max(rgb.g, rgb.b));
    float in_gap = step(mod(gl_FragCoord.y, pitch), pitch / 3.0 + 0.2);
    rgb *= 1.12 - in_gap * (0.55 - 0.25 * brightness);

    vec2 edges = uv * (1.0 - uv);
    rgb *= pow(16.0 * edges.x * edges.y, 0.14);

    float band = fract(uv.y + time * 0.07);  // It rolls slowly down the screen.
    rgb *= 1.0 + 0.05 * smoothstep(0.0, 0.05, band) * (1.0 - smoothstep(0.05, 0.25, band));
    pixel = vec4(rgb + vec3(0.004, 0.012, 0.008), 1.0);
}
