// Cesium draws a tile in a few runs of many instances, whose vertices read them from a texture. Instances of a few
// vertices each leave much of a GPU idle, and a software rasteriser makes a draw call of every one.
#define READS_INSTANCES

uniform highp sampler2D u_instances; // The tile's buffer as it is, row after row.
uniform vec2 u_counts;                // Of its instances: in all, and in a run.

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
void readInstance(bool isBox) {
  int count = int(u_counts.x);
  int instance = gl_InstanceID * int(u_counts.y) + (isBox ? gl_VertexID >> 3 : gl_VertexID >> 2);
  vec3 corner = vec3((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1 & 1, ~gl_VertexID >> 2 & 1) - 0.5;
  // What is left of the last run shrinks to a point.
  a_corner = vec4(instance < count ? corner : vec3(0.0), 0.0);
  instance = min(instance, count - 1);

  a_x = vectorAt(4 * instance);
  a_y = vectorAt(4 * instance + 1);
  a_z = isBox ? vectorAt(4 * instance + 2) : vec4(0.0);
  a_centre = vectorAt(4 * instance + 3);
  a_color = vectorAt(4 * count + instance);
  if (!isBox) {
    a_span = vectorAt(5 * count + 2 * instance);
    a_traits = vectorAt(5 * count + 2 * instance + 1);
  }
#ifdef PICKING
  a_pick = texelFetch(u_pickColors, texelOf(instance), 0);
#endif
}
