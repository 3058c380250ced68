void main() {
  paint(vec4(v_color.rgb, v_color.a * u_opacity));
}
