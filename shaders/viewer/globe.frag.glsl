// The ellipsoid, the 2D lattice on it, and the sky, by casting a ray for each pixel. It has no mesh to refine, and no
// step subtracts two large numbers, so the lines hold still from a metre away.
//
// The axes are the Earth's, turned so that the eye is over longitude 0. The foot is the point of the ground below it.

in vec2 v_screen;

uniform vec4 u_lens; // Half the viewport's size at the eye, in metres, and how much that grows with each metre.
uniform mat3 u_fromView;
uniform vec3 u_toUnitSphere;
uniform vec3 u_foot;
uniform float u_altitude; // The eye is at the foot times 1 plus this.
uniform int u_levels;
uniform vec4 u_lattices[10]; // Where the foot is in its cell, and the cells in a radian, east and north.
uniform float u_pixelRatio;
uniform vec3 u_background;

const vec3 GROUND = vec3(0.105, 0.135, 0.18);
const vec3 INK = vec3(0.42, 0.52, 0.64);
const vec3 HAZE = vec3(0.25, 0.36, 0.52);

// The longitude and latitude of a point of the ground, less those of the foot.
vec2 anglesFromFoot(vec3 away) {
  const float SQUASH = 1.0 - 0.00669438;
  vec2 across = away.xy + vec2(u_foot.x, 0.0);
  float outward = (away.x * (2.0 * u_foot.x + away.x) + away.y * away.y) / (length(across) + u_foot.x);
  vec2 normal = vec2(u_foot.x * SQUASH, u_foot.z);
  vec2 change = vec2(outward * SQUASH, away.z);
  vec2 y = vec2(across.y, normal.x * change.y - normal.y * change.x);
  vec2 x = vec2(across.x, dot(normal, normal + change));
  // Some GPUs have too coarse an atan for small angles.
  vec2 t = y / x;
  return mix(atan(y, x), t * (1.0 - t * t * (1.0 / 3.0 - t * t / 5.0)), lessThan(abs(y), 0.1 * x));
}

float lattice(vec2 angles) {
  vec2 perPixel = sqrt(dFdx(angles) * dFdx(angles) + dFdy(angles) * dFdy(angles)) + 1e-14;
  float strength = 0.0;
  for (int i = 0; i < u_levels; ++i) {
    vec2 pixels = 1.0 / (perPixel * u_lattices[i].zw);
    vec2 away = abs(fract(u_lattices[i].xy + angles * u_lattices[i].zw + 0.5) - 0.5) * pixels;
    vec2 spacing = pixels / u_pixelRatio;
    vec2 line = clamp(0.5 * u_pixelRatio + 0.5 - away, 0.0, 1.0) * smoothstep(3.0, 10.0, spacing);
    float size = sqrt(spacing.x * spacing.y);
    float boldness = i == 0 ? 0.45 : 0.2 * smoothstep(10.0, 40.0, size) + 0.25 * smoothstep(60.0, 400.0, size);
    strength = max(strength, max(line.x, line.y) * boldness);
  }
  return strength;
}

void main() {
  vec3 start = u_foot * u_altitude + u_fromView * vec3(v_screen * u_lens.xy, 0.0); // From the foot.
  vec3 direction = u_fromView * vec3(v_screen * u_lens.zw, -1.0);

  // Where the Earth is the unit sphere, the ray meets it at the roots of t² + 2bt + c.
  vec3 foot = u_foot * u_toUnitSphere;
  vec3 lift = start * u_toUnitSphere;
  float pace = length(direction * u_toUnitSphere);
  float b = dot(foot + lift, direction * u_toUnitSphere) / pace;
  float c = dot(2.0 * foot + lift, lift);
  float toHorizon = sqrt(max(c, 0.0));
  float overHorizon = b + toHorizon;
  float distance = c / max(sqrt(max(b * b - c, 0.0)) - b, 1e-9) / pace;

  float glow = abs(overHorizon) * (6.0 + 60.0 * toHorizon);
  vec3 ground = mix(GROUND, INK, lattice(anglesFromFoot(start + distance * direction)));
  ground = mix(ground, HAZE, 0.55 * exp(-1.5 * glow));
  vec3 sky = mix(u_background, HAZE, exp(-glow));
  float isSky = clamp(0.5 + overHorizon / (fwidth(overHorizon) + 1e-12), 0.0, 1.0);
  write(vec4(isSky < 1.0 ? mix(ground, sky, isSky) : sky, 1.0));

  // The Earth hides only its far side. In much of the world, the ground and its zones are below the ellipsoid.
  gl_FragDepth = overHorizon < 0.0 ? depthAt(abs(b) / pace) : 1.0;
}
