// The two halves of FaceLattice in src/tiles/instances.h.
in vec4 a_span;
in vec4 a_traits;

out vec2 v_along; // From 0 to 1 across the face.
out vec4 v_span;
out vec4 v_traits;

void main() {
  // A face is a trapezium. With its true corners, it meets its neighbours without a crack.
  place(vec3(a_corner.x * (1.0 + a_traits.x * a_corner.y), a_corner.y, 0.0));
  v_along = a_corner.xy + 0.5;
  v_span = a_span;
  v_traits = a_traits;
#ifdef NEAREST
  // This pass writes a depth of its own, so nothing is too far for it.
  gl_Position.z = min(gl_Position.z, 0.9999 * gl_Position.w);
#endif
}
