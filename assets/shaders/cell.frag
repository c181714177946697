#version 330
// A cell. With PATTERNS at 0 it is much cheaper without a GPU.

#define PATTERNS 0

in vec2 at;
flat in vec2 size;
flat in vec4 colour;
flat in vec4 other;
flat in vec4 args;

out vec4 pixel;

const int SOFT = 0, FLAT = 1, OUTLINED = 2, BEVEL = 3;

#include edges.glsl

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
void main() {
    vec2 p = at - size / 2.0;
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
    if (PATTERNS == 1) {
        int pattern = int(args.y) - 1;
        float mark = inside(to_mark(p / half_size, pattern % 9) * half_size.x);
        rgb = mix(rgb, vec3(pattern < 9 ? 0.0 : 1.0), 0.7 * mark);
    }
    pixel = vec4(rgb, colour.a * inside(edge));
}
