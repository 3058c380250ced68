// Sums up the first pass in squares of pixels: how far the farthest of their nearest surfaces is, and its colour's tag.
// A square with several colours, or a gap, gets a tag that none has.

uniform highp sampler2D u_nearest;
uniform float u_square; // Its side.

void main() {
  ivec2 first = ivec2(gl_FragCoord.xy) * int(u_square);
  ivec2 end = min(first + int(u_square), textureSize(u_nearest, 0));
  float depth = 0.0;
  vec2 tags = vec2(1.0, 0.0);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      vec4 bytes = texelFetch(u_nearest, ivec2(x, y), 0);
      depth = max(depth, dot(floor(bytes.rg * 255.0 + 0.5), vec2(256.0, 1.0)));
      tags = vec2(min(tags.x, bytes.a), max(tags.y, bytes.a));
    }
  }
  ivec2 colors = ivec2(tags * 255.0 + 0.5) >> 2;
  out_FragColor = vec4(int(depth) >> 8, int(depth) & 255, 0, colors.x == colors.y ? colors.x : 255) / 255.0;
}
