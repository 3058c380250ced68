uniform highp sampler2D u_opaque;
uniform highp sampler2D u_colors; // Their sum, each times its alpha; and how much of the opaque picture shows through.
uniform highp sampler2D u_weights;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 colors = texelFetch(u_colors, pixel, 0);
  vec3 average = colors.rgb / max(texelFetch(u_weights, pixel, 0).r, 1e-4);
  write(vec4(mix(average, texelFetch(u_opaque, pixel, 0).rgb, colors.a), 1.0));
}
