in vec4 v_pick;

void main() {
  if (v_pick == vec4(0.0)) discard;
  out_FragColor = vec4(1.0);
}
