out vec3 v_corner; // In the unit cube. Sides share their corners, so a fragment finds from this which one it is on.
// The box's height, and 1 over its size, in metres; how much it adds to the haze of its zone; and how far it is from the
// eye, from 0 beside it to 1 beyond a few cells.
out vec4 v_box;

// Where the eye is, if the box is the unit cube, but for the signs.
vec3 findEye() {
  vec3 centre = asDrawn(a_centre.xyz);
  vec3 seen = toView(centre);
  mat3 axes = mat3(toView(centre + a_x.xyz) - seen, toView(centre + a_y.xyz) - seen,
                   toView(centre + (1.0 + u_stretch.x) * a_z.xyz) - seen);
  vec3 squares = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
  // A flat map may squash an axis to nothing.
  return (abs(seen * axes) + 1e-20) / (squares + 1e-20);
}

// From 0 beside the eye to 1 beyond a few cells.
float farness(float cells) {
  return smoothstep(1.0, 8.0, cells);
}

void main() {
  readInstance(true);
  vec3 corner = a_corner.xyz;
  vec3 eye = findEye();
  // Mirrored, it shows its inner sides. Or the sky would look free to an eye within a large box.
  if (all(lessThan(eye, vec3(0.5)))) corner.x = -corner.x;
  v_corner = corner;
  vec3 foot = localAt(vec3(0.0, 0.0, -0.5));
  float share = shareDrawn(foot, foot + a_z.xyz);
  corner.z = (corner.z + 0.5) * share - 0.5;
  placeInZone(localAt(corner));
  float height = length(a_z.xyz);
  float size = max(length(a_y.xyz), height);
  float thickness = hasTrait(OPEN_TOP) ? sqrt(u_traits.w * (u_traits.z - u_traits.y)) : u_traits.w;
  float haze = thickness > 0.0 ? min(size / thickness, 1.0) : 0.06;
  v_box = vec4(height, 1.0 / size, haze, farness(length(v_view) / size));
  if (share == 0.0) hide();
#ifdef OCCLUSION
  if (hasTrait(STAND_INS)) {
    if (isBehindItsColor(0.0)) hide();
  } else if (haze < 0.05 && isBehindItsColor(size * mix(12.0, 2.5, farness(length(eye) - 2.0)))) {
    // So deep, a cell is only haze. Each that a line of sight enters is one step farther from the eye's, so every third
    // can stand for all.
    if (mod(dot(floor(eye + 0.5), vec3(1.0)) + 0.5, 3.0) > 1.0) hide();
    v_box.z *= 3.0;
  }
#endif
#ifdef NEAREST
  if (hasTrait(OPEN_TOP) && hasTrait(STAND_INS)) hide();
#endif
}
