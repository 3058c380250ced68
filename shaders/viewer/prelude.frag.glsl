layout(location = 0) out vec4 out_FragColor;

// Logarithmic: 24 bits tell apart a millionth of any distance up to four million kilometres.
float depthAt(float metres) {
  return log2(1.0 + abs(metres)) / 32.0;
}

#ifdef TRANSLUCENT
// Blended order-independent transparency (McGuire and Bavoil, 2013). The weights are equal, as Cesium's nearly are.
layout(location = 1) out vec4 out_weight;

void write(vec4 color) {
  out_FragColor = vec4(color.rgb * color.a, color.a);
  out_weight = vec4(color.a);
}
#else
void write(vec4 color) {
  out_FragColor = color;
}
#endif

void writeAt(float metres, vec4 color) {
  gl_FragDepth = depthAt(metres);
  write(color);
}

// A macro, because `v_view` is declared later.
#define paint(color) writeAt(v_view.z, color)
