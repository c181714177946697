#version 330
// A picture, whose colours are already multiplied by its alpha. args.x: 1 for pixel art.
// args.y: 1 if it is a grey tile of a skin, in which mid grey becomes the colour.

uniform sampler2D picture;

in vec2 at;
flat in vec2 size;
flat in vec4 colour;
flat in vec4 args;

out vec4 pixel;

void main() {
    vec2 texels = vec2(textureSize(picture, 0));
    vec2 texel = at / size * texels;
    vec2 zoom = size / texels;
    if (args.x > 0.0 && zoom.x > 1.0) {
        // Blend two texels only within the one pixel where they meet, so that they stay square.
        vec2 seam = floor(texel + 0.5);
        texel = seam + clamp((texel - seam) * zoom, -0.5, 0.5);
    }
    vec4 found = textureLod(picture, texel / texels, max(0.0, -log2(zoom.x) - 0.5));
    vec3 rgb = found.rgb / max(found.a, 0.001);
    vec3 tinted = mix(colour.rgb * min(2.0 * rgb, 1.0), vec3(1.0), max(2.0 * rgb - 1.0, 0.0));
    pixel = vec4(args.y > 0.0 ? tinted : rgb * colour.rgb, found.a * colour.a);
}
