in vec2 v_screen;

uniform vec2 u_north; // On the screen.

float toSegment(vec2 p, vec2 a, vec2 b) {
  return distance(p, mix(a, b, clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
}

// How much of the pixel a shape covers, from the signed distance to its outline.
float inside(float away) {
  return clamp(0.5 - away / fwidth(v_screen.x), 0.0, 1.0);
}

void main() {
  vec2 p = vec2(dot(v_screen, vec2(u_north.y, -u_north.x)), dot(v_screen, u_north));
  float pointer = inside(max(0.36 - p.y, dot(vec2(abs(p.x), p.y - 0.86), vec2(0.88, 0.47))));
  const vec2 HALF = vec2(0.2, 0.26);
  vec2 q = p + vec2(0.0, 0.14);
  float stems = toSegment(vec2(abs(q.x), q.y), HALF, vec2(HALF.x, -HALF.y));
  float letter = inside(min(stems, toSegment(q, vec2(-HALF.x, HALF.y), vec2(HALF.x, -HALF.y))) - 0.045);

  vec3 color = mix(vec3(0.05, 0.07, 0.1), vec3(0.4, 0.48, 0.58), inside(0.92 - length(p)));
  color = mix(mix(color, vec3(0.92), letter), vec3(0.95, 0.3, 0.3), pointer);
  write(vec4(color, 0.9 * inside(length(p) - 0.97)));
}
