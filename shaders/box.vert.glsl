out vec3 v_corner; // In the unit cube. Sides share their corners, so a fragment finds from this which one it is on.
out vec2 v_size;   // The box's width and height in metres.

bool holdsEye() {
  vec3 centre = asDrawn(a_centre.xyz);
  vec3 seen = toView(centre);
  mat3 axes = mat3(toView(centre + a_x.xyz) - seen, toView(centre + a_y.xyz) - seen,
                   toView(centre + (1.0 + u_stretch.x) * a_z.xyz) - seen);
  vec3 squares = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
  // A flat map squashes the upright axis to nothing but rounding.
  return all(lessThan(2.0 * abs(seen * axes), squares)) && dot(seen, seen) < squares.x + squares.y + squares.z;
}

void main() {
  readInstance(true);
  vec3 corner = a_corner.xyz;
  // Mirrored, it shows its inner sides. Or the sky would look free to an eye within a large box.
  if (holdsEye()) corner.x = -corner.x;
  v_corner = corner;
  vec3 foot = localAt(vec3(0.0, 0.0, -0.5));
  float share = shareDrawn(foot, foot + a_z.xyz);
  corner.z = (corner.z + 0.5) * share - 0.5;
  placeInZone(localAt(corner));
  v_size = vec2(length(a_y.xyz), length(a_z.xyz));
  if (share == 0.0) hide();
#ifdef NEAREST
  if (hasTrait(OPEN_TOP) && hasTrait(STAND_INS)) hide();
#endif
}
