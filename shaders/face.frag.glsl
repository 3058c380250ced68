in vec2 v_along;
in vec4 v_span;
in vec3 v_face;

// FaceFlag in src/tiles/instances.h.
const int RIM_BELOW = 4;
const int RIM_ABOVE = 8;
const int SLICE = 16;
const int STEP = 32;

bool hasFlag(int flag) {
  return (int(v_face.z + 0.5) & flag) != 0;
}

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

// The lines of five levels. Each set fades out well before its spacing nears a pixel, so there is no moiré, and grows
// bolder as it widens, so that the coarser levels stand out. Nothing depends on the tile, so tiles do not show.
float lattice(int axis, vec2 alongPerPixel) {
  float height = v_along.y + v_face.x * v_along.y * (1.0 - v_along.y);
  vec2 cells = v_span.xy + v_span.zw * vec2(v_along.x, height);
  vec2 cellsPerPixel = abs(v_span.zw) * alongPerPixel + 1e-12;
  int finest = int(v_face.y + 0.5);
  // A step seen edge-on is thinner than a pixel, and an upright line on it would come and go.
  vec2 squareness = vec2(axis == 2 ? 1.0 : smoothstep(0.12, 0.3, cellsPerPixel.y / cellsPerPixel.x), 1.0);
  // A step in a slope carries on the lines of the roof, and has no layers of its own.
  bool isStep = hasFlag(STEP) && axis != 2;
  if (isStep) squareness.y = 0.0;
  float strength = 0.0;
  for (int i = 0; i < 5; ++i) {
    vec2 period = stepOn(axis, max(finest - i, 1)) / stepOn(axis, finest);
    vec2 pixels = period / cellsPerPixel;
    vec2 spacing = pixels / u_pixelRatio;
    // The steps of a slanting wall face two ways. By their height alone, both show the same lines.
    float size = axis == 2 ? sqrt(spacing.x * spacing.y) : isStep ? 0.7 * spacing.x : spacing.y;
    float boldness = smoothstep(10.0, 120.0, size);
    vec2 line = lineAt(abs(fract(cells / period + 0.5) - 0.5) * pixels, vec2(1.0 + 0.3 * boldness));
    line *= smoothstep(2.0, 4.5, spacing) * squareness;
    strength = max(strength, max(line.x, line.y) * smoothstep(2.5, 8.0, size) * mix(0.5, 0.9, boldness));
  }
  return strength;
}

// Where a wall meets a roof or a floor.
float rim(float width, vec2 alongPerPixel) {
  vec2 away = vec2(v_along.y, 1.0 - v_along.y) / alongPerPixel.y;
  vec2 line = lineAt(away, vec2(width)) * vec2(hasFlag(RIM_BELOW), hasFlag(RIM_ABOVE));
  return max(line.x, line.y);
}

vec4 shade(Layer layer, vec2 alongPerPixel) {
  int axis = int(v_face.z + 0.5) & 3;
  bool isLevel = axis == 2 || hasFlag(STEP);
  float lines = lattice(axis, alongPerPixel);
  float outline = rim(hasTrait(SELECTED) ? 6.0 : hasTrait(OPEN_TOP | KEEP_IN) ? 4.0 : 3.0, alongPerPixel);

  // Pale lines on a deep fill read on light maps and on dark ones. Walls are shaded by the way they run, but only
  // where their steps are large enough not to become stripes.
  float layersPerPixel = v_span.w * alongPerPixel.y * u_pixelRatio;
  float contrast = 0.12 * (1.0 - smoothstep(0.05, 0.2, layersPerPixel));
  vec3 fill = v_color.rgb * (isLevel ? 0.86 : axis == 0 ? 0.7 - contrast : 0.7 + contrast);
  vec3 ink = mix(v_color.rgb, vec3(1.0), 0.62);
  vec3 rimInk = min(1.1 * v_color.rgb + 0.04, 1.0);
  float weight = isLevel ? 1.15 : 1.6;

  if (hasTrait(EMPTY_GRID)) {
    ink = v_color.rgb;
    weight = 0.0;
    lines *= 0.85;
  } else if (hasFlag(SLICE)) {
    fill = mix(v_color.rgb, vec3(1.0), 0.15);
    weight = hasTrait(KEEP_IN) ? 0.5 : 1.6;
    lines *= 1.25;
  } else if (!u_isLayered) {
    weight *= float(gl_FrontFacing) * (hasTrait(KEEP_IN) ? 0.15 + 0.5 * hatch() : 1.0);
    lines *= float(gl_FrontFacing);
  } else if (isBehindItsKind(layer)) {
    weight *= 0.15 * float(gl_FrontFacing);
    lines = 0.0;
    outline *= 0.5 * float(gl_FrontFacing);
  } else if (hasTrait(OPEN_TOP)) {
    // The floor is the zone's mark on the map. A haze in place of the roof tints it even where terrain hides the floor.
    bool isRoof = axis == 2 && v_rise > 0.99;
    float fade = isLevel ? 1.0 : fadeUpward();
    fill = v_color.rgb * (isLevel ? 0.9 : 0.85);
    weight = isRoof ? 0.12 : isLevel ? 0.6 : 1.5 * fade;
    outline *= fade;
    // Over a city, more lines would be a blur.
    lines *= isRoof ? 0.0 : fade * (layer.showsSmallZone && !hasTrait(SMALL) ? 0.15 : 0.8);
    if (hasTrait(KEEP_IN)) weight *= 0.15 + 0.5 * hatch();
  } else if (hasTrait(KEEP_IN)) {
    ink = v_color.rgb;
    fill = v_color.rgb;
    weight = !isLevel ? 0.25 + 1.3 * hatch() : gl_FrontFacing ? 0.25 : 0.1;
    lines *= gl_FrontFacing ? 0.5 : 0.0;
  } else if (layer.isNearest && !gl_FrontFacing) {
    // The camera is inside. Pale lines would vanish against the sky.
    ink = 0.92 * v_color.rgb;
    rimInk = ink;
    fill = v_color.rgb;
    weight *= 0.4;
    lines *= 1.15;
  } else if (!layer.isNearest && !(hasTrait(SELECTED) && gl_FrontFacing)) {
    // The front of a zone behind another must not be lost. But the steps behind the crest of a slope are its own.
    float isOtherZone = smoothstep(0.01, 0.04, layer.metresBehind / abs(v_view.z));
    isOtherZone = layer.isOfOtherColor ? 1.0 : hasFlag(STEP) ? 0.0 : 0.85 * isOtherZone;
    float standsOut = gl_FrontFacing ? isOtherZone : 0.0;
    fill = v_color.rgb;
    weight *= mix(gl_FrontFacing || hasFlag(STEP) ? 0.0 : 0.06, 0.8, standsOut);
    lines *= 0.4 * standsOut * standsOut;
    outline *= mix(0.35, 1.0, standsOut);
  }

  if (hasTrait(SELECTED)) {
    weight *= 1.6;
    // A white line with a border in the zone's colour shows on any map.
    rimInk = mix(rimInk, vec3(1.0), rim(3.0, alongPerPixel));
  }
  return linesOver(fill, weight, mix(ink, rimInk, min(2.0 * outline, 1.0)), max(lines, outline));
}

void main() {
  Layer layer = findLayer();
  vec2 alongPerPixel = perPixel(v_along);
  bool isHidden = isBehindItsKind(layer) && !layer.isOfOtherColor && !hasFlag(SLICE);
  paint(isHidden ? vec4(0.0) : shade(layer, alongPerPixel));
}
