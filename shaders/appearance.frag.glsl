// What every fragment shader shares. A renderer puts its own prelude first, which defines:
//   void paint(vec4 color)    writes sRGB with straight alpha

in vec4 v_color;
in vec3 v_view;

uniform float u_opacity;
uniform vec4 u_edgeColor;        // Negative red: take the cell's colour.
uniform float u_edgeFadeDistance; // Negative: fade by size on the screen alone.

vec4 edgeColor(vec3 fromCell) {
  return u_edgeColor.r < 0.0 ? vec4(fromCell, v_color.a) : u_edgeColor;
}

float fadeBy(float distance) {
  return 1.0 - smoothstep(0.25 * distance, distance, length(v_view));
}
