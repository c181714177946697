// Edges are smoothed from distances, because multisampling is dear without a GPU.

// The distance from a point to a rounded box centred on the origin; negative inside.
float to_box(vec2 point, vec2 half_size, float radius) {
    vec2 q = abs(point) - half_size + radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

float inside(float away) { return clamp(0.5 - away, 0.0, 1.0); }
