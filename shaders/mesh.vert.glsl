// An instance of a LOD group. `a_corner` is a vertex of its mesh. The prelude also defines:
//   vec3 turnToView(vec3 direction)

in vec3 a_normal;
in vec4 a_tint;

out vec3 v_normal;
out vec3 v_up;

void main() {
  place(localAt(a_corner.xyz));
  v_color *= a_tint;
  v_normal = turnToView(mat3(normalize(a_x.xyz), normalize(a_y.xyz), normalize(a_z.xyz)) * a_normal);
  v_up = turnToView(normalize(a_z.xyz));
}
