out float v_size;

void main() {
  place(a_corner.xyz);
  v_color.rgb *= a_corner.w;
  v_size = max(length(a_y.xyz), length(a_z.xyz));
}
