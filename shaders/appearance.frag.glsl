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

bool hasTrait(int trait) {
  return (int(u_traits.x) & trait) != 0;
}

// How much of a pixel a line covers, from how many pixels away its middle is.
vec2 lineAt(vec2 away, vec2 width) {
  return clamp(0.5 * width * u_pixelRatio + 0.5 - away, 0.0, 1.0);
}

vec2 perPixel(vec2 value) {
  return sqrt(dFdx(value) * dFdx(value) + dFdy(value) * dFdy(value)) + 1e-12;
}

// What is left of a wall on its way up to an open top.
float fadeUpward() {
  float left = 1.0 - clamp(v_rise, 0.0, 1.0);
  return hasTrait(OPEN_TOP) ? left * left * (2.0 - left) : 1.0;
}

// Diagonal stripes on the screen, from 0 to 1, which mark a keep-in zone.
float hatch() {
  return smoothstep(0.25, 0.4, abs(fract((gl_FragCoord.x + gl_FragCoord.y) / (9.0 * u_pixelRatio)) - 0.5));
}

// Lines of `ink`, which cover this much of the pixel, over a fill whose alpha is `weight` times the view's opacity.
vec4 linesOver(vec3 fill, float weight, vec3 ink, float cover) {
  vec4 edge = u_edgeColor.r < 0.0 ? vec4(ink, v_color.a) : u_edgeColor;
  edge.a *= min(cover, 1.0) * u_edges;
  if (u_edgeFadeDistance >= 0.0) edge.a *= 1.0 - smoothstep(0.25, 1.0, length(v_view) / u_edgeFadeDistance);
  float behind = min(v_color.a * u_opacity * weight, 1.0) * (1.0 - edge.a);
  float alpha = edge.a + behind;
  return vec4((edge.rgb * edge.a + fill * behind) / max(alpha, 1e-6), alpha);
}
