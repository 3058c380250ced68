// Cesium draws a tile as one list of quads, whose vertices read their instances from a texture. Instances of a few
// vertices each leave much of a GPU idle, and a software rasteriser makes a draw call of every one.
#define READS_INSTANCES

uniform highp sampler2D u_instances; // The tile's buffer as it is, row after row.
uniform float u_count;

vec4 a_corner, a_x, a_y, a_z, a_centre, a_color, a_span, a_traits, a_pick;

ivec2 texelOf(int index) {
  return ivec2(index & 1023, index >> 10);
}

vec4 vectorAt(int index) {
  return texelFetch(u_instances, texelOf(index), 0);
}

#ifdef PICKING
uniform highp sampler2D u_pickColors;
#endif

// The corners are those of web/view/cube.ts.
void readInstance(int sides) {
  int quad = gl_VertexID >> 2;
  int instance = quad / sides;
  int side = quad - instance * sides;
  float outward = 0.5 - float(side & 1);
  vec2 square = vec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1 & 1) - 0.5;
  vec3 corner = vec3(2.0 * outward * square.x, square.y, outward);
  a_corner = side < 2 ? vec4(corner, 2.0) : side < 4 ? vec4(corner.zxy, 0.0) : vec4(corner.yzx, 1.0);

  int count = int(u_count);
  a_x = vectorAt(4 * instance);
  a_y = vectorAt(4 * instance + 1);
  a_z = sides == 1 ? vec4(0.0) : vectorAt(4 * instance + 2);
  a_centre = vectorAt(4 * instance + 3);
  a_color = vectorAt(4 * count + instance);
  a_span = vectorAt(5 * count + 2 * instance);
  a_traits = vectorAt(5 * count + 2 * instance + 1);
#ifdef PICKING
  a_pick = texelFetch(u_pickColors, texelOf(instance), 0);
#endif
}
