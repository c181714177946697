#version 330
// Edges are smoothed here, from distances, because multisampling is dear without a GPU.

uniform sampler2D glyphs;

in vec2 at;
flat in vec2 size;
flat in vec4 colour;
flat in vec4 other;
flat in vec4 args;
flat in int kind;

out vec4 pixel;

const int BOX = 0, GLYPH = 1, CELL = 2;
const int SOFT = 0, FLAT = 1, OUTLINED = 2, BEVEL = 3;

// The distance from a point to a rounded box centred on the origin; negative inside.
float to_box(vec2 point, vec2 half_size, float radius) {
    vec2 q = abs(point) - half_size + radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

float inside(float away) { return clamp(0.5 - away, 0.0, 1.0); }

// The distance to one of nine marks, in a cell that runs from -1 to 1.
float to_mark(vec2 p, int mark) {
    vec2 a = abs(p);
    float frame = max(a.x, a.y) - 0.52;
    if (mark == 0) return max(frame, a.y - 0.14);
    if (mark == 1) return abs(frame + 0.1) - 0.1;
    if (mark == 2) return max(frame, min(a.x, a.y) - 0.13);
    if (mark == 3) return max(frame, abs(p.x + p.y) * 0.7 - 0.15);
    if (mark == 4) return max(frame, abs(a.x - a.y) * 0.7 - 0.11);
    if (mark == 5) return length(p) - 0.32;
    if (mark == 6) return max(frame, abs(a.x - 0.3) - 0.12);
    if (mark == 7) return abs(length(p) - 0.42) - 0.1;
    return (a.x + a.y) * 0.7 - 0.42;
}

// args: style, pattern (0 for none)
vec4 cell(vec2 p) {
    int style = int(args.x);
    float side = size.x;
    float gap = side < 6.0 || style == OUTLINED ? 0.0 : max(0.5, floor(side / 30.0 + 0.5) * (style == SOFT ? 1.0 : 0.5));
    vec2 half_size = vec2(side / 2.0 - gap);
    float radius = style == SOFT ? side * 0.16 : 0.0;
    float edge = to_box(p, half_size, radius);
    vec3 rgb = colour.rgb;
    if (style == SOFT) {
        float face = inside(to_box(p + vec2(0.0, side * 0.1), half_size, radius));
        float shine = inside(to_box(p + vec2(0.0, side * 0.3), side * vec2(0.33, 0.05), side * 0.05));
        rgb = mix(rgb * mix(0.68, 1.0, face), vec3(1.0), 0.42 * shine);
    } else if (style == OUTLINED) {
        rgb = mix(other.rgb, rgb, inside(edge + max(1.0, floor(side / 28.0))));
    } else if (style == BEVEL) {
        vec3 rim = mix(rgb * 0.62, mix(rgb, vec3(1.0), 0.5), inside(p.x + p.y));
        rgb = mix(rim, rgb, inside(edge + side * 0.11));
    }
    if (args.y > 0.0) {
        int pattern = int(args.y) - 1;
        float mark = inside(to_mark(p / half_size, pattern % 9) * half_size.x);
        rgb = mix(rgb, vec3(pattern < 9 ? 0.0 : 1.0), 0.7 * mark);
    }
    return vec4(rgb, colour.a * inside(edge));
}

void main() {
    vec2 p = at - size / 2.0;
    if (kind == BOX) {  // args: radius, and the width of the border, which if negative dims upwards
        float edge = to_box(p, size / 2.0, args.x);
        vec4 border = args.y < 0.0 ? mix(colour, other, 0.3 + 0.7 * at.y / size.y) : other;
        pixel = args.y != 0.0 ? mix(border, colour, inside(edge + abs(args.y))) : colour;
        pixel.a *= inside(edge);
    } else if (kind == GLYPH) {  // args: where it is in the atlas
        pixel = vec4(colour.rgb, colour.a * texelFetch(glyphs, ivec2(args.xy + at), 0).r);
    } else if (kind == CELL) {
        pixel = cell(p);
    } else {  // FADE; args: radius
        pixel = mix(colour, other, at.y / size.y);
        pixel.a *= inside(to_box(p, size / 2.0, args.x));
    }
}
