out vec2 v_along; // From 0 to 1 across the face.
out vec4 v_span;
out vec2 v_face;  // Its bend and its flags.
// Along its x and y, the cells of its own level in one of each of the next four, two by two.
out vec4 v_periods;
out vec4 v_widePeriods;

// The size of a cell in ticks, eastward and else. See src/code/lattice.h. Some drivers refuse an array of constants.
vec2 stepOf(float level) {
  vec2 coarse = level > 2.5 ? vec2(1843200.0, 1228800.0) : level > 1.5 ? vec2(3686400.0) : vec2(44236800.0, 29491200.0);
  float fine = level > 5.5 ? intBitsToFloat((157 - 3 * int(level)) << 23) : level > 4.5 ? 8192.0 : 122880.0;
  return level > 3.5 ? vec2(fine) : coarse;
}

vec2 stepOn(int axis, float level) {
  vec2 size = stepOf(level);
  // Only at level 3 is a cell as high as it is long eastward.
  return vec2(axis == 0 ? size.y : size.x, axis != 2 && level == 3.0 ? size.x : size.y);
}

void main() {
  readInstance(false);
  vec2 corner = a_corner.xy;
  int axis = int(a_traits.w) & 3;
  if (hasTrait(OPEN_TOP) && axis != 2) {
    vec3 foot = localAt(vec3(corner.x * (1.0 - 0.5 * a_traits.x), -0.5, 0.0));
    corner.y = (corner.y + 0.5) * shareDrawn(foot, foot + a_y.xyz) - 0.5;
  }
  // A face is a trapezium. With its true corners, it meets its neighbours without a crack.
  placeInZone(localAt(vec3(corner.x * (1.0 + a_traits.x * corner.y), corner.y, 0.0)));
  v_along = corner + 0.5;
  v_span = a_span;
  v_face = a_traits.yw;
#ifdef NEAREST
  // These hide nothing.
  if (hasTrait(OPEN_TOP | KEEP_IN) || (int(a_traits.w) & 16) != 0) hide();
#else
  float level = a_traits.z;
  vec4 cell = stepOn(axis, level).xyxy;
  v_periods = vec4(stepOn(axis, level - 1.0), stepOn(axis, level - 2.0)) / cell;
  v_widePeriods = hasTrait(SMALL) ? vec4(1.0) : vec4(stepOn(axis, level - 3.0), stepOn(axis, level - 4.0)) / cell;
#endif
#ifdef OCCLUSION
  if (isBehindItsColor(0.0)) hide();
#endif
#ifdef PICKING
  if (hasTrait(OPEN_TOP) && axis == 2 && heightAt(a_centre.xyz) > u_traits.z) hide();
#endif
}
