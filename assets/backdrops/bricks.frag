#version 330
// A wall of large pixel bricks, as behind the games of a home console.
uniform float time, level, danger, pulse;
uniform vec2 size;  // of the target being drawn to, in pixels
out vec4 pixel;

float hash(vec2 p) { p = fract(p * vec2(.3719, .6173)); p += dot(p, p.yx + 27.31); return fract(p.x * p.y); }

// Each two-by-two patch of cells is one square brick, or two that lie or stand.
vec2 brickOf(vec2 cell) {
    vec2 corner = floor(cell / 2.) * 2.;
    float kind = hash(corner + 5.);
    return kind < .3 ? corner : kind < .65 ? vec2(corner.x, cell.y) : vec2(cell.x, corner.y);
}

void main() {
    vec2 uv = gl_FragCoord.xy / size;
    vec2 p = floor((uv - .5) * vec2(size.x / size.y, 1.) * 144.) / 8. + 40.;
    vec2 brick = brickOf(floor(p));
    bool lit = brickOf(floor(p + vec2(-.125, .125))) != brick;
    bool dark = brickOf(floor(p + vec2(.125, -.125))) != brick;

    vec3 paint = mix(mix(vec3(.13, .16, .27), vec3(.22, .12, .25), level), vec3(.30, .09, .11), danger * .8);
    float shine = .72 + .3 * hash(brick) + .12 * sin(time * .6 + 6.28 * hash(brick + 9.)) + .35 * pulse;
    vec3 c = paint * shine * (dark ? .35 : lit ? 1.5 : 1.);
    // It is darkest in the middle, where the board and its figures are.
    c *= mix(.4, 1., smoothstep(.16, .5, abs(uv.x - .5)));
    pixel = vec4(c, 1.);
}
