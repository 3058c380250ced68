layout(location = 0) out vec4 out_FragColor;

// The depth buffer is the host's. See src/geo/projection.h.
uniform mat4 u_toClip;
uniform vec2 u_logarithmicDepth;

float depthAt(float metres) {
  vec4 clip = u_toClip[3] - metres * u_toClip[2];
  float depth = u_logarithmicDepth.x > 0.0 ? u_logarithmicDepth.y * log2(1.0 + u_logarithmicDepth.x * metres)
                                           : 0.5 + 0.5 * clip.z / clip.w;
  return gl_DepthRange.near + gl_DepthRange.diff * clamp(depth, 0.0, 1.0);
}

#ifdef MAP
uniform float u_eyeHeight;
uniform float u_surfaceError;
in float v_mapHeight;
#endif

#ifdef TRANSLUCENT
// Blended order-independent transparency (McGuire and Bavoil, 2013). The weights are equal, as Cesium's nearly are.
layout(location = 1) out vec4 out_weight;

void write(vec4 color) {
  out_FragColor = vec4(color.rgb * color.a, color.a);
  out_weight = vec4(color.a);
}

// Where a zone and a surface are all but level, the zone shows.
float biased(float metres) {
#ifdef MAP
  // Nor may a map without terrain hide what is lower than its surface.
  float sunk = max(u_surfaceError - v_mapHeight, 0.0);
  if (u_eyeHeight > 0.0) metres *= u_eyeHeight / (u_eyeHeight + 2.0 * sunk);
#endif
  return 0.999 * metres;
}
#else
void write(vec4 color) {
  out_FragColor = color;
}

float biased(float metres) {
  return metres;
}
#endif

void writeAt(float metres, vec4 color) {
  gl_FragDepth = depthAt(biased(metres));
  write(color);
}

// A macro, because `v_view` is declared later.
#define paint(color) writeAt(abs(v_view.z), color)
