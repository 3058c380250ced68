uniform highp sampler2D u_nearest;
uniform bool u_isLayered; // If not, there is no first pass: the view is from straight above, and only roofs show.
uniform float u_edges;    // 0 or 1.
uniform float u_pixelRatio;

// The size of a cell in ticks. See src/code/lattice.h. Some drivers refuse an array of constants.
vec3 stepOf(int level) {
  if (level >= 6) return vec3(float(1 << 3 * (10 - level)));
  if (level >= 4) return vec3(level == 5 ? 8192.0 : 122880.0);
  if (level == 3) return vec3(1843200.0, 1228800.0, 1843200.0);
  return level == 2 ? vec3(3686400.0) : vec3(44236800.0, 29491200.0, 29491200.0);
}

vec2 stepOn(int axis, int level) {
  vec3 size = stepOf(level);
  return axis == 0 ? size.yz : axis == 1 ? size.xz : size.xy;
}

// How much of a pixel a line covers, from how many pixels away its middle is.
vec2 lineAt(vec2 away, vec2 width) {
  return clamp(0.5 * width + 0.5 - away, 0.0, 1.0);
}

// The lines of five levels. Each set fades out well before its spacing nears a pixel, so there is no moiré, and grows
// bolder as it widens, so that the coarser levels stand out. Nothing depends on the tile, so tiles do not show.
float lattice(int axis) {
  float height = v_along.y + v_traits.y * v_along.y * (1.0 - v_along.y);
  vec2 cells = v_span.xy + v_span.zw * vec2(v_along.x, height);
  vec2 cellsPerPixel = abs(v_span.zw) * sqrt(dFdx(v_along) * dFdx(v_along) + dFdy(v_along) * dFdy(v_along)) + 1e-12;
  int finest = int(v_traits.z + 0.5);
  // A step seen edge-on is thinner than a pixel, and an upright line on it would come and go.
  vec2 squareness = vec2(axis == 2 ? 1.0 : smoothstep(0.12, 0.3, cellsPerPixel.y / cellsPerPixel.x), 1.0);
  float strength = 0.0;
  for (int i = 0; i < 5; ++i) {
    vec2 period = stepOn(axis, max(finest - i, 1)) / stepOn(axis, finest);
    vec2 pixels = period / cellsPerPixel;
    vec2 spacing = pixels / u_pixelRatio;
    // The steps of a slanting wall face two ways. By their height alone, both show the same lines.
    float size = axis == 2 ? sqrt(spacing.x * spacing.y) : spacing.y;
    float boldness = smoothstep(10.0, 120.0, size);
    vec2 line = lineAt(abs(fract(cells / period + 0.5) - 0.5) * pixels, vec2(1.0 + 0.3 * boldness) * u_pixelRatio);
    line *= smoothstep(2.0, 4.5, spacing) * squareness;
    strength = max(strength, max(line.x, line.y) * smoothstep(2.5, 8.0, size) * mix(0.5, 0.9, boldness));
  }
  return strength;
}

// Where a wall meets a roof or a floor.
float rim() {
  vec2 away = vec2(v_along.y, 1.0 - v_along.y) / (length(vec2(dFdx(v_along.y), dFdy(v_along.y))) + 1e-12);
  vec2 line = lineAt(away, vec2(3.0 * u_pixelRatio)) * vec2(hasFlag(RIM_BELOW), hasFlag(RIM_ABOVE));
  return max(line.x, line.y);
}

void main() {
  int axis = int(v_traits.w + 0.5) & 3;
  float lines = lattice(axis);
  float outline = rim();

  vec4 nearest = texelFetch(u_nearest, ivec2(gl_FragCoord.xy), 0);
  float depth = logDepth();
  int tagDifference = int(nearest.a * 255.0 + 0.5) ^ tag();
  bool isOfOtherZone = tagDifference > 1;
  bool isNearest = depth <= unpackDepth(nearest.rgb) + 2e-6 + 0.125 * fwidth(depth) && tagDifference != 1;

  // Pale lines on a deep fill read on light maps and on dark ones. Walls are shaded by the way they run, but only
  // where their steps are large enough not to become stripes.
  float layersPerPixel = v_span.w * length(vec2(dFdx(v_along.y), dFdy(v_along.y))) * u_pixelRatio;
  float contrast = 0.12 * (1.0 - smoothstep(0.05, 0.2, layersPerPixel));
  vec3 fill = v_color.rgb * (axis == 2 ? 0.86 : axis == 0 ? 0.7 - contrast : 0.7 + contrast);
  vec3 ink = mix(v_color.rgb, vec3(1.0), 0.62);
  vec3 rimInk = min(1.1 * v_color.rgb + 0.04, 1.0);
  float weight = axis == 2 ? 1.15 : 1.6;
  if (hasFlag(SLICE)) {
    fill = mix(v_color.rgb, vec3(1.0), 0.15);
    weight = 1.6;
    lines *= 1.25;
  } else if (!u_isLayered) {
    weight *= float(gl_FrontFacing);
    lines *= float(gl_FrontFacing);
  } else if (isNearest && !gl_FrontFacing) {
    // The camera is inside. Pale lines would vanish against the sky.
    ink = 0.92 * v_color.rgb;
    rimInk = ink;
    fill = v_color.rgb;
    weight *= 0.4;
    lines *= 1.15;
  } else if (!isNearest) {
    bool standsOut = isOfOtherZone && gl_FrontFacing;
    fill = v_color.rgb;
    weight *= standsOut ? 0.22 : 0.06;
    lines = 0.0;
    outline *= standsOut ? 0.45 : 0.4;
  }

  vec4 edge = edgeColor(mix(ink, rimInk, min(2.0 * outline, 1.0)));
  edge.a *= min(max(lines, outline), 1.0) * u_edges * (u_edgeFadeDistance < 0.0 ? 1.0 : fadeBy(u_edgeFadeDistance));
  float behind = min(v_color.a * u_opacity * weight, 1.0) * (1.0 - edge.a);
  float alpha = edge.a + behind;
  paint(vec4((edge.rgb * edge.a + fill * behind) / max(alpha, 1e-6), alpha));
}
