uniform highp sampler2D u_colors; // Their sum, each times its alpha; and how much of what is behind shows through.
uniform highp sampler2D u_weights;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 colors = texelFetch(u_colors, pixel, 0);
  vec3 average = colors.rgb / max(texelFetch(u_weights, pixel, 0).r, 1e-4);
  write(vec4(average, 1.0) * (1.0 - colors.a));
}
