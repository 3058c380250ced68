// A shell is drawn twice. The first pass keeps, for each pixel, how far the nearest face is and a hash of its colour.
// The second draws that face clearly, and those behind it faintly. The scene's own depth is never touched, so whatever
// is inside a zone stays visible.

in vec2 v_along;
flat in vec4 v_span;
flat in vec4 v_traits;

const int RIM_BELOW = 4;
const int RIM_ABOVE = 8;
const int SLICE = 16;

bool hasFlag(int flag) {
  return (int(v_traits.w) & flag) != 0;
}

float logDepth() {
  return log2(1.0 + abs(v_view.z)) / 32.0;
}

float colorHash() {
  return mod(dot(floor(v_color.rgb * 255.0 + 0.5), vec3(1.0, 7.0, 61.0)), 251.0) / 255.0;
}

vec3 packDepth(float depth) {
  return vec3(uvec3(depth * 16777215.0) >> uvec3(16, 8, 0) & 255u) / 255.0;
}

float unpackDepth(vec3 bytes) {
  return dot(floor(bytes * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0)) / 16777215.0;
}

#ifdef NEAREST
void main() {
  if (hasFlag(SLICE) || v_color.a == 0.0) discard;
  gl_FragDepth = logDepth();
  out_FragColor = vec4(packDepth(logDepth()), colorHash());
}
#endif
