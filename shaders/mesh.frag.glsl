in vec3 v_normal; // Zero if the mesh has none.
in vec3 v_up;

void main() {
  vec3 facing = normalize(cross(normalize(dFdx(v_view)), normalize(dFdy(v_view))));
  vec3 normal = dot(v_normal, v_normal) > 1e-8 ? normalize(v_normal) : facing;
  if (dot(normal, facing) < 0.0) normal = -normal;

  // Meshes are opaque, so that they need no sorting. Alpha is the share of the pixels that they cover.
  float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  if (v_color.a <= noise * 0.99) discard;

  // Lit from the sky and from the eye, so that a thing's colour can be told from any side and at any hour.
  paint(vec4(v_color.rgb * (0.62 + 0.22 * dot(normal, v_up) + 0.2 * abs(normal.z)), 1.0));
}
