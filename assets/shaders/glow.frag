#version 330
// Light around a box. args: how far this quad's first and last corners are from it, from 0 to 1.

in vec2 at;
flat in vec2 size;
flat in vec4 colour;
flat in vec4 args;

out vec4 pixel;

void main() {
    float near = max(0.0, 1.0 - length(mix(args.xy, args.zw, at / size)));
    pixel = vec4(colour.rgb, colour.a * near * near * near);
}
