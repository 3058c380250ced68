// Zones are drawn twice. The first pass keeps, for each pixel, how far the nearest surface is and a tag for its look.
// The second draws that surface clearly, and those behind it faintly. The scene's own depth is never touched, so
// whatever is inside a zone stays visible. Small zones come before all others in the first pass, so they show clearly
// through those.

in float v_tag;

// A depth is kept as 24 bits of the float that is 1 more, which grow as its logarithm does.
const int BITS_OF_ONE = 0x3F800000;

// One byte: those of `v_tag`, and one bit for the side that is seen.
int tag() {
  return 2 * int(v_tag + 0.5) + int(gl_FrontFacing);
}

#ifdef NEAREST
void main() {
  int bits = (floatBitsToInt(1.0 + abs(v_view.z)) - BITS_OF_ONE) >> 4;
  // The colour settles ties, so that the order of drawing does not.
  gl_FragDepth = float(bits) * (0.5 / 16777216.0) + (hasTrait(SMALL) ? 0.0 : 0.5) + 1.2e-7 * float(tag() >> 2);
  out_FragColor = vec4(bits >> 16, bits >> 8 & 255, bits & 255, tag()) * (1.0 / 255.0);
}
#else
uniform highp sampler2D u_nearest;

// From straight above there is no first pass, and only roofs show.
#ifdef FROM_ABOVE
const bool IS_LAYERED = false;
#else
const bool IS_LAYERED = true;
#endif

struct Layer {
  bool isNearest;
  bool isOfOtherColor; // Than the nearest surface.
  bool showsSmallZone; // The nearest surface is of one.
  float metresBehind;
};

Layer findLayer() {
  if (!IS_LAYERED) return Layer(true, false, false, 0.0);
  ivec4 bytes = ivec4(texelFetch(u_nearest, ivec2(gl_FragCoord.xy), 0) * 255.0 + 0.5);
  float nearest = intBitsToFloat((bytes.r << 20 | bytes.g << 12 | bytes.b << 4) + BITS_OF_ONE);
  float depth = 1.0 + abs(v_view.z);
  int difference = bytes.a ^ tag();
  bool isNearest = depth <= 1.000045 * nearest + 0.125 * fwidth(depth) && difference != 1;
  return Layer(isNearest, difference > 3, bytes.a < 255 && (bytes.a & 2) != 0, max(depth - nearest, 0.0));
}

// Small zones hide each other, unless they are to stand out.
#define HIDES_ITS_KIND (IS_LAYERED && hasTrait(SMALL) && !hasTrait(SELECTED | OPEN_TOP | KEEP_IN))

// Of a city's fragments, most are.
bool isHidden(Layer layer) {
  return HIDES_ITS_KIND && !layer.isNearest && !layer.isOfOtherColor;
}
#endif
