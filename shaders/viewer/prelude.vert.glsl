uniform vec3 u_offset; // The tile's origin less the eye, subtracted in doubles.
uniform mat3 u_toView;
uniform vec4 u_lens;   // Half the viewport's size at the eye, in metres, and how much that grows with each metre.

vec3 turnToView(vec3 direction) {
  return u_toView * direction;
}

vec3 toView(vec3 local) {
  return turnToView(local + u_offset);
}

// Fragments write a depth of their own, so z only clips what is behind the eye.
vec4 toClip(vec3 view) {
  const float NEAR = 0.05;
  const float FAR = 2e8;
  if (u_lens.y > 0.0) return vec4(view.xy / u_lens.xy, -2.0 * view.z / FAR - 1.0, 1.0);
  return vec4(view.xy / u_lens.zw, -NEAR, -view.z);
}
