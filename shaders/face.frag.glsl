in vec2 v_along;
in vec4 v_span;
in vec2 v_face;
in vec4 v_periods;
in vec4 v_widePeriods;

// FaceFlag in src/tiles/instances.h.
const int RIM_BELOW = 4;
const int RIM_ABOVE = 8;
const int SLICE = 16;
const int STEP = 32;

bool hasFlag(int flag) {
  return (int(v_face.y + 0.5) & flag) != 0;
}

// The lattice on a face, at one pixel.
struct Lattice {
  vec2 cells;      // Where the pixel is.
  vec2 pixels;     // Across a cell.
  vec2 strengths;  // Of the lines that cross each axis.
  float cellSize;  // In CSS pixels.
};

// The lines of one level. They fade out well before their spacing nears a pixel, so there is no moiré, and grow bolder
// as it widens, so that the coarser levels stand out.
float linesEvery(vec2 period, Lattice lattice) {
  vec2 pixels = period * lattice.pixels;
  float size = lattice.cellSize * period.y;
  float boldness = ramp(10.0, 120.0, size);
  vec2 line = lineAt(abs(fract(lattice.cells / period + 0.5) - 0.5) * pixels, vec2(1.0 + 0.3 * boldness));
  line *= ramp(2.0, 4.5, pixels * (1.0 / u_pixelRatio)) * lattice.strengths;
  return max(line.x, line.y) * ramp(2.5, 8.0, size) * (0.5 + 0.4 * boldness);
}

// The lines of five levels, or three on a small zone. Nothing depends on the tile, so tiles do not show.
float latticeLines(int axis, vec2 facePixels) {
  float height = v_along.y + v_face.x * v_along.y * (1.0 - v_along.y);
  vec2 pixels = facePixels / (abs(v_span.zw) + 1e-12);
  // A step in a slope carries on the lines of the roof, and has no layers of its own.
  bool isStep = hasFlag(STEP);
  // A step seen edge-on is thinner than a pixel, and an upright line on it would come and go.
  vec2 strengths = axis == 2 ? vec2(1.0) : vec2(ramp(0.12, 0.3, pixels.x / pixels.y), float(!isStep));
  // The steps of a slanting wall face two ways. By their height alone, both show the same lines.
  float size = axis == 2 ? sqrt(pixels.x * pixels.y) : isStep ? 0.7 * pixels.x : pixels.y;
  Lattice lattice = Lattice(v_span.xy + v_span.zw * vec2(v_along.x, height), pixels, strengths, size / u_pixelRatio);

  vec4 periods = floor(v_periods + 0.5);
  float lines = max(linesEvery(vec2(1.0), lattice), max(linesEvery(periods.xy, lattice), linesEvery(periods.zw, lattice)));
  if (!hasTrait(SMALL)) {
    periods = floor(v_widePeriods + 0.5);
    lines = max(lines, max(linesEvery(periods.xy, lattice), linesEvery(periods.zw, lattice)));
  }
  return lines;
}

// Where a wall meets a roof or a floor.
float rim(float width, vec2 facePixels) {
  vec2 away = vec2(v_along.y, 1.0 - v_along.y) * facePixels.y;
  vec2 line = lineAt(away, vec2(width)) * vec2(hasFlag(RIM_BELOW), hasFlag(RIM_ABOVE));
  return max(line.x, line.y);
}

vec4 shade(Layer layer, vec2 facePixels) {
  int axis = int(v_face.y + 0.5) & 3;
  bool isLevel = axis == 2 || hasFlag(STEP);
  float lines = latticeLines(axis, facePixels);
  float outline = rim(hasTrait(SELECTED) ? 6.0 : hasTrait(OPEN_TOP | KEEP_IN) ? 4.0 : 3.0, facePixels);

  // Pale lines on a deep fill read on light maps and on dark ones. Walls are shaded by the way they run, but only
  // where their steps are large enough not to become stripes.
  float layersPerPixel = v_span.w * u_pixelRatio / facePixels.y;
  float contrast = 0.12 * (1.0 - ramp(0.05, 0.2, layersPerPixel));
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
  } else if (!IS_LAYERED) {
    weight *= float(gl_FrontFacing) * (hasTrait(KEEP_IN) ? 0.15 + 0.5 * hatch() : 1.0);
    lines *= float(gl_FrontFacing);
  } else if (HIDES_ITS_KIND && !layer.isNearest) {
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
  } else if (!HIDES_ITS_KIND && !layer.isNearest && !(hasTrait(SELECTED) && gl_FrontFacing)) {
    // The front of a zone behind another must not be lost. But the steps behind the crest of a slope are its own.
    float isOtherZone = ramp(0.01, 0.04, layer.metresBehind / abs(v_view.z));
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
    rimInk = mix(rimInk, vec3(1.0), rim(3.0, facePixels));
  }
  return linesOver(fill, weight, mix(ink, rimInk, min(2.0 * outline, 1.0)), max(lines, outline));
}

void main() {
  Layer layer = findLayer();
  vec2 facePixels = pixelsPerUnit(dFdx(v_along), dFdy(v_along));
  if (isHidden(layer) && !hasFlag(SLICE)) discard;
  paint(shade(layer, facePixels));
}
