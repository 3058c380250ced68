// Most buildings of a street, and most cells of a zone, lie wholly behind others. Their fragments are the bulk of a frame.
#ifdef OCCLUSION
uniform highp sampler2D u_occluders; // See occluders.frag.glsl.
uniform float u_square;

bool isBehindItsColor(float metres) {
  const int MOST_SQUARES = 400;
  vec3 seen = toView(asDrawn(a_centre.xyz));
  // With a margin for the taper of a face.
  mat3 halves = 0.505 * mat3(toView(asDrawn(a_centre.xyz + a_x.xyz)) - seen, toView(asDrawn(a_centre.xyz + a_y.xyz)) - seen,
                             toView(asDrawn(a_centre.xyz + a_z.xyz)) - seen);
  float nearest = -seen.z - metres - abs(halves[0].z) - abs(halves[1].z) - abs(halves[2].z);

  // A rectangle of the screen that holds the instance.
  vec4 centre = toClip(seen);
  vec2 middle = centre.xy / centre.w;
  mat3x4 axes = mat3x4(czm_projection) * halves;
  vec2 reach = abs(axes[0].xy - middle * axes[0].w) + abs(axes[1].xy - middle * axes[1].w) + abs(axes[2].xy - middle * axes[2].w);
  reach /= centre.w - abs(axes[0].w) - abs(axes[1].w) - abs(axes[2].w);
  vec4 pixels = czm_viewport.xyxy + czm_viewport.zwzw * clamp(0.5 + 0.5 * vec4(middle - reach, middle + reach), 0.0, 1.0);
  ivec4 squares = min(ivec4(pixels / u_square), textureSize(u_occluders, 0).xyxy - 1);

  // The upper 16 bits of a depth, as nearest.frag.glsl keeps it.
  int depth = (floatBitsToInt(1.0 + nearest) - 0x3F800000) >> 12;
  int color = int(v_tag) >> 1;
  ivec2 size = squares.zw - squares.xy + 1;
  bool isBehind = nearest > 0.0 && size.x * size.y <= MOST_SQUARES;
  for (ivec2 at = squares.xy; isBehind && at.y <= squares.w; at = at.x < squares.z ? at + ivec2(1, 0) : ivec2(squares.x, at.y + 1)) {
    ivec4 bytes = ivec4(texelFetch(u_occluders, at, 0) * 255.0 + 0.5);
    isBehind = bytes.a == color && (bytes.r << 8 | bytes.g) + 1 < depth;
  }
  return isBehind;
}
#endif
