#version 330
// Boxes, letters and fades.

uniform sampler2D glyphs;

in vec2 at;
flat in vec2 size;
flat in vec4 colour;
flat in vec4 other;
flat in vec4 args;
flat in int kind;

out vec4 pixel;

const int BOX = 0, GLYPH = 1;

#include edges.glsl

void main() {
    float edge = to_box(at - size / 2.0, size / 2.0, args.x);
    if (kind == GLYPH) {  // args: where it is in the atlas
        pixel = vec4(colour.rgb, colour.a * texelFetch(glyphs, ivec2(args.xy + at), 0).r);
    } else if (kind == BOX) {  // args: radius, and the width of the border, which if negative dims upwards
        vec4 border = args.y < 0.0 ? mix(colour, other, 0.3 + 0.7 * at.y / size.y) : other;
        pixel = args.y != 0.0 ? mix(border, colour, inside(edge + abs(args.y))) : colour;
        pixel.a *= inside(edge);
    } else {  // FADE; args: radius
        pixel = mix(colour, other, at.y / size.y);
        pixel.a *= inside(edge);
    }
}
