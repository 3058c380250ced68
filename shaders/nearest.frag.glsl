// A shell is drawn twice. The first pass keeps, for each pixel, how far the nearest face is and a tag for its look.
// The second draws that face clearly, and those behind it faintly. The scene's own depth is never touched, so whatever
// is inside a zone stays visible.

in vec2 v_along;
in vec4 v_span;
in vec4 v_traits;

const int RIM_BELOW = 4;
const int RIM_ABOVE = 8;
const int SLICE = 16;

bool hasFlag(int flag) {
  return (int(v_traits.w + 0.5) & flag) != 0;
}

float logDepth() {
  return log2(1.0 + abs(v_view.z)) / 32.0;
}

// One byte: seven bits from the colour, then one for the side that is seen.
int tag() {
  ivec3 color = ivec3(v_color.rgb * 255.0 + 0.5);
  return (color.r + 7 * color.g + 61 * color.b) % 127 * 2 + int(gl_FrontFacing);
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
  out_FragColor = vec4(packDepth(logDepth()), float(tag()) / 255.0);
}
#endif
