in float v_size;

void main() {
  // By default, edges are gone where a cell is 1/220 of the distance: a few pixels.
  vec4 color = edgeColor(mix(v_color.rgb, vec3(1.0), 0.45));
  paint(vec4(color.rgb, 0.7 * color.a * fadeBy(u_edgeFadeDistance < 0.0 ? 220.0 * v_size : u_edgeFadeDistance)));
}
