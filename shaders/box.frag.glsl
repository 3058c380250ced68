// A line of sight may run through thousands of cells. The nearest surface is drawn clearly, the next few cells ever
// more faintly, and the rest as a haze whose density suits the size of the zone.

in vec3 v_corner;
in vec4 v_box;

// Of a vector on the box's axes, the two parts that run along a side.
vec2 along(vec3 vector, bool isLevel, bool facesEast) {
  return vec2(facesEast ? vector.y : vector.x, isLevel ? vector.y : vector.z);
}

vec4 shade(Layer layer, vec3 byX, vec3 byY) {
  vec3 toSides = abs(0.5 - abs(v_corner));
  bool isLevel = toSides.z <= min(toSides.x, toSides.y);
  bool facesEast = !isLevel && toSides.x < toSides.y;
  vec2 pixels = pixelsPerUnit(along(byX, isLevel, facesEast), along(byY, isLevel, facesEast));
  vec2 sides = lineAt(along(toSides, isLevel, facesEast) * pixels, vec2(hasTrait(SELECTED) ? 2.4 : 1.4));
  // Edges fade out before they would crowd.
  vec2 spacing = pixels * (1.0 / u_pixelRatio);
  sides *= ramp(2.0, 5.0, spacing);
  float edges = max(sides.x, sides.y) * ramp(2.0, 7.0, sqrt(spacing.x * spacing.y));
  float lines = edges;

  vec3 fill = v_color.rgb * (isLevel ? 0.9 : facesEast ? 0.6 : 0.76);
  vec3 ink = mix(v_color.rgb, vec3(1.0), 0.55);
  float weight = isLevel ? 1.15 : 1.5;
  float fade = fadeUpward();

  if (hasTrait(STAND_INS)) {
    ink = min(1.1 * v_color.rgb + 0.04, 1.0);
    float share = HIDES_ITS_KIND && !layer.isNearest ? 0.15 : 1.0;
    weight *= share;
    lines *= 0.8 * share;
    if (isLevel && hasTrait(OPEN_TOP)) fade = 0.7;
  } else if (!IS_LAYERED) {
    float share = min(v_box.x / max(u_traits.z - u_traits.y, 1e-3), 1.0);
    weight *= 1.3 * max(share, 0.01);
    lines *= max(share, 0.02);
  } else {
    float cellsBehind = layer.isNearest ? 0.0 : 0.5 + layer.metresBehind * v_box.y;
    float haze = v_box.z * (hasTrait(SELECTED) ? 2.0 : layer.isOfOtherColor ? 1.2 : 0.5);
    // Round an eye that is among the cells, the fills would hide all else, and pale lines vanish against the sky.
    float isFar = v_box.w;
    float nearness = layer.isOfOtherColor && !layer.isNearest ? 0.0 : exp2(-cellsBehind * mix(0.65, 3.17, isFar));
    weight *= nearness * mix(0.04, 1.0, isFar * isFar) + 0.6 * haze * float(!layer.isNearest);
    lines *= 0.85 * nearness;
    ink = mix(v_color.rgb, ink, isFar);
    // The eye may be in one box that is the whole zone.
    if (layer.isNearest) weight = max(weight, 0.5 * min(2.0 * haze, 1.0));
    // Under an open top, the lowest layer is the zone's mark on the map.
    float layers = hasTrait(OPEN_TOP) ? v_rise * (u_traits.z - u_traits.y) / v_box.x : 0.0;
    if (hasTrait(OPEN_TOP) && isLevel && layers > 0.0 && layers < 1.05) {
      weight = max(weight, 0.8);
      lines = max(lines, 0.5 * edges);
      fade = 1.0;
    }
  }

  if (hasTrait(KEEP_IN)) weight *= 0.15 + 0.5 * hatch();
  if (hasTrait(SELECTED)) {
    weight *= 1.5;
    ink = vec3(1.0);
  }
  return linesOver(fill, weight * fade, ink, lines * fade);
}

void main() {
  Layer layer = findLayer();
  vec3 byX = dFdx(v_corner);
  vec3 byY = dFdy(v_corner);
  if (hasTrait(STAND_INS) && isHidden(layer)) discard;
  paint(shade(layer, byX, byY));
}
