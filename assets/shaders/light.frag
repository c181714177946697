#version 330
// Light that is added to what is there. args.x: its shape.

in vec2 at;
flat in vec2 size;
flat in vec4 colour;
flat in vec4 args;

out vec4 pixel;

const int SPOT = 0, COMET = 1, BEAM = 2, STAR = 3;

void main() {
    vec2 p = at / size * 2.0 - 1.0, edge = max(1.0 - abs(p), 0.0);
    float near = max(1.0 - length(p), 0.0), light;
    int shape = int(args.x);
    if (shape == SPOT) {
        light = near * near;
    } else if (shape == COMET) {  // Its head is at the right.
        float along = at.x / size.x;
        light = along * along * edge.y * edge.y * clamp((size.x - at.x) / size.y * 2.0, 0.0, 1.0);
    } else if (shape == BEAM) {
        light = edge.y * edge.y * edge.y * min(1.0, edge.x * 2.5);
    } else {  // STAR
        light = near * near * (0.25 + 1.6 / (1.0 + 160.0 * abs(p.x * p.y)));
    }
    // The brightest part burns out to white.
    pixel = vec4((colour.rgb + 0.6 * light * light * light) * light * colour.a, 0.0);
}
