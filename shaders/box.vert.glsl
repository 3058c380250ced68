out vec2 v_along; // From 0 to 1 across a side.
out vec3 v_box;   // The axis that the side faces, and the box's width and height in metres.

bool holdsEye() {
  vec3 centre = asDrawn(a_centre.xyz);
  vec3 seen = toView(centre);
  if (length(seen) > length(a_x.xyz + a_y.xyz) + (1.0 + u_stretch.x) * length(a_z.xyz)) return false;
  mat3 axes = mat3(toView(centre + a_x.xyz) - seen, toView(centre + a_y.xyz) - seen,
                   toView(centre + (1.0 + u_stretch.x) * a_z.xyz) - seen);
  return all(lessThan(2.0 * abs(seen * axes), vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
}

void main() {
  readInstance(6);
  vec3 corner = a_corner.xyz;
  // Mirrored, it shows its inner sides. Or the sky would look free to an eye within a large box.
  if (holdsEye()) corner.x = -corner.x;
  vec3 foot = localAt(vec3(0.0, 0.0, -0.5));
  float share = shareDrawn(foot, foot + a_z.xyz);
  corner.z = (corner.z + 0.5) * share - 0.5;
  placeInZone(localAt(corner));
  v_along = 0.5 + (a_corner.w < 0.5 ? corner.yz : a_corner.w < 1.5 ? corner.xz : corner.xy);
  v_box = vec3(a_corner.w, length(a_y.xyz), length(a_z.xyz));
  if (share == 0.0) hide();
#ifdef NEAREST
  if (hasTrait(OPEN_TOP) && hasTrait(STAND_INS)) hide();
#endif
}
