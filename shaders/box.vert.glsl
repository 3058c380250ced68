out vec2 v_along; // From 0 to 1 across a side.
out vec3 v_box;   // The axis that the side faces, and the box's width and height in metres.

void main() {
  readInstance(6);
  vec3 corner = a_corner.xyz;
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
