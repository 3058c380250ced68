// Zones are drawn twice. The first pass keeps, for each pixel, how far the nearest surface is and a tag for its look.
// The second draws that surface clearly, and those behind it faintly. The scene's own depth is never touched, so
// whatever is inside a zone stays visible. Small zones come before all others in the first pass, so they show clearly
// through those.

float logDepth() {
  return log2(1.0 + abs(v_view.z)) / 32.0;
}

// One byte: six bits from the colour, one for a small zone, and one for the side that is seen.
int tag() {
  ivec3 color = ivec3(v_color.rgb * 255.0 + 0.47);
  return (color.r + 7 * color.g + 29 * color.b) % 61 * 4 + 2 * int(hasTrait(SMALL)) + int(gl_FrontFacing);
}

#ifdef NEAREST
void main() {
  if (v_color.a == 0.0) discard;
  // The colour settles ties, so that the order of drawing does not.
  gl_FragDepth = 0.5 * logDepth() + (hasTrait(SMALL) ? 0.0 : 0.5) + 1.2e-7 * float(tag() / 4);
  out_FragColor = vec4(vec3(uvec3(logDepth() * 16777215.0) >> uvec3(16, 8, 0) & 255u), float(tag())) / 255.0;
}
#else
uniform highp sampler2D u_nearest;
uniform bool u_isLayered; // If not, there is no first pass: the view is from straight above, and only roofs show.

struct Layer {
  bool isNearest;
  bool isOfOtherColor; // Than the nearest surface.
  bool showsSmallZone; // The nearest surface is of one.
  float metresBehind;
};

Layer findLayer() {
  vec4 bytes = floor(texelFetch(u_nearest, ivec2(gl_FragCoord.xy), 0) * 255.0 + 0.5);
  float nearest = dot(bytes.rgb, vec3(65536.0, 256.0, 1.0)) / 16777215.0;
  float depth = logDepth();
  int difference = int(bytes.a) ^ tag();
  bool isNearest = depth <= nearest + 2e-6 + 0.125 * fwidth(depth) && difference != 1;
  return Layer(isNearest, difference > 3, bytes.a < 255.0 && (int(bytes.a) & 2) != 0, max(1.0 + abs(v_view.z) - exp2(32.0 * nearest), 0.0));
}

// A small zone behind another. Of a city's fragments, most are such.
bool isBehindItsKind(Layer layer) {
  return u_isLayered && !layer.isNearest && hasTrait(SMALL) && !hasTrait(SELECTED | OPEN_TOP | KEEP_IN);
}
#endif
