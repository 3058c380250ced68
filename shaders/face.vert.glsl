out vec2 v_along; // From 0 to 1 across the face.
out vec4 v_span;
out vec3 v_face;  // Its bend, its level and its flags.

// By the winding of three of its points on the screen, so that it holds for any projection.
bool isSeenFromBehind() {
  vec3 centre = asDrawn(a_centre.xyz);
  vec3 a = toClip(toView(centre)).xyw;
  vec3 b = toClip(toView(centre + a_x.xyz)).xyw;
  vec3 c = toClip(toView(centre + a_y.xyz)).xyw;
  return dot(a, cross(b - a, c - a)) < 0.0;
}

void main() {
  readInstance(1);
  vec2 corner = a_corner.xy;
  bool isWall = (int(a_traits.w) & 3) != 2;
  if (isWall) {
    vec3 foot = localAt(vec3(corner.x * (1.0 - 0.5 * a_traits.x), -0.5, 0.0));
    corner.y = (corner.y + 0.5) * shareDrawn(foot, foot + a_y.xyz) - 0.5;
  }
  // A face is a trapezium. With its true corners, it meets its neighbours without a crack.
  placeInZone(localAt(vec3(corner.x * (1.0 + a_traits.x * corner.y), corner.y, 0.0)));
  v_along = corner + 0.5;
  v_span = a_span;
  v_face = a_traits.yzw;
  bool isSlice = (int(a_traits.w) & 16) != 0;
  if (hasTrait(SMALL) && hasTrait(FROM_OUTSIDE) && !hasTrait(OPEN_TOP | KEEP_IN) && !isSlice && isSeenFromBehind()) hide();
#ifdef NEAREST
  // These hide nothing.
  if (hasTrait(OPEN_TOP | KEEP_IN) || isSlice) hide();
#endif
#ifdef PICKING
  if (hasTrait(OPEN_TOP) && !isWall && heightAt(a_centre.xyz) > u_traits.z) hide();
#endif
}
