#version 330
// Everything on screen is an instance of this one quad. game/ui/paint/canvas.py fills them in.

uniform vec2 screen;   // in pixels; y points down
uniform float seconds;
uniform vec3 offsets;     // how far down each group of quads is pushed

in vec2 corner;
in vec4 rect;
in vec4 first;
in vec4 second;
in vec4 params;
in vec4 about;         // its kind, its group, and where it lies in its box

out vec2 at;           // pixels from the quad's top left corner
flat out vec2 size;
flat out vec4 colour;
flat out vec4 other;
flat out vec4 args;
flat out int kind;

const int BOX = 0, PARTICLE = 4, LINE = 5;

void main() {
    kind = int(about.x);
    size = rect.zw;
    colour = first;
    other = second;
    args = params;
    at = corner * size;
    vec2 pixel = rect.xy + at;

    if (kind == BOX) {  // params: radius, border, and the size of the box that this is part of
        size = params.zw;
        at += about.zw;
    } else if (kind == PARTICLE) {  // params: velocity, time of birth, lifetime
        float age = seconds - params.z;
        float left = clamp(1.0 - age / params.w, 0.0, 1.0);
        float turn = age * params.x / size.x * 0.6;
        vec2 arm = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * (at - size / 2.0);
        pixel = rect.xy + arm * sqrt(left) + params.xy * age + vec2(0.0, 90.0 * size.y * age * age);
        colour.a *= min(1.0, 2.0 * left);
        args = vec4(size.x / 4.0, 0.0, 0.0, 0.0);
        kind = BOX;
    } else if (kind == LINE) {  // rect: the two ends; params: thickness
        vec2 along = normalize(rect.zw - rect.xy + 1e-4);
        size = vec2(distance(rect.xy, rect.zw), 0.0) + params.x;
        at = corner * (size + 2.0) - 1.0;
        pixel = rect.xy + mat2(along, -along.y, along.x) * (at - params.x / 2.0);
        args = vec4(params.x / 2.0, 0.0, 0.0, 0.0);
        kind = BOX;
    }

    pixel.y += offsets[int(about.y)];
    gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
