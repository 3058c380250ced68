// What every fragment shader shares. A renderer puts its own prelude first, which defines:
//   void paint(vec4 color)    writes sRGB with straight alpha

in vec4 v_color;
in vec3 v_view;
in float v_rise;

uniform vec4 u_traits;
uniform float u_opacity;
uniform float u_edges;            // 0 or 1.
uniform vec4 u_edgeColor;         // Negative red: take the cell's colour.
uniform float u_edgeFadeDistance; // Negative: fade by size on the screen alone.
uniform float u_pixelRatio;

// See src/view/tile_style.h.
const int OPEN_TOP = 1;
const int SELECTED = 2;
const int KEEP_IN = 4;
const int STAND_INS = 8;
const int EMPTY_GRID = 16;
const int SMALL = 32;

#ifndef TRAITS
#define TRAITS int(u_traits.x)
#endif
#define hasTrait(trait) ((TRAITS & (trait)) != 0)

// How much of a pixel a line covers, from how many pixels away its middle is.
vec2 lineAt(vec2 away, vec2 width) {
  return clamp(0.5 * width * u_pixelRatio + 0.5 - away, 0.0, 1.0);
}

// How many pixels it takes for two values to grow by 1, from their derivatives.
vec2 pixelsPerUnit(vec2 byX, vec2 byY) {
  return inversesqrt(byX * byX + byY * byY + 1e-24);
}

// `smoothstep` between constants, whose division is then done by the compiler.
#define ramp(from, to, value) ease(((value) - (from)) * (1.0 / ((to) - (from))))

float ease(float share) {
  share = clamp(share, 0.0, 1.0);
  return share * share * (3.0 - 2.0 * share);
}

vec2 ease(vec2 shares) {
  return vec2(ease(shares.x), ease(shares.y));
}

// What is left of a wall on its way up to an open top.
float fadeUpward() {
  float left = hasTrait(OPEN_TOP) ? 1.0 - clamp(v_rise, 0.0, 1.0) : 1.0;
  return left * left * (2.0 - left);
}

// Diagonal stripes on the screen, from 0 to 1, which mark a keep-in zone.
float hatch() {
  return ramp(0.25, 0.4, abs(fract((gl_FragCoord.x + gl_FragCoord.y) / (9.0 * u_pixelRatio)) - 0.5));
}

// Lines of `ink`, which cover this much of the pixel, over a fill whose alpha is `weight` times the view's opacity.
vec4 linesOver(vec3 fill, float weight, vec3 ink, float cover) {
  vec4 edge = u_edgeColor.r < 0.0 ? vec4(ink, v_color.a) : u_edgeColor;
  edge.a *= min(cover, 1.0) * u_edges;
  if (u_edgeFadeDistance >= 0.0) edge.a *= 1.0 - ramp(0.25, 1.0, length(v_view) / u_edgeFadeDistance);
  float behind = min(v_color.a * u_opacity * weight, 1.0) * (1.0 - edge.a);
  float alpha = edge.a + behind;
  return vec4(mix(fill, edge.rgb, edge.a / max(alpha, 1e-6)), alpha);
}
