// The uniforms are those of src/geo/projection.h.

uniform mat3 u_toView;
uniform mat4 u_toClip;

vec3 turnToView(vec3 direction) {
  return u_toView * direction;
}

#ifdef MAP
uniform mat4x3 u_fromPlane;  // From radians of Mercator east and north of the origin, and the map's metres above it.
uniform mat4x3 u_fromSphere; // From the map's metres east, north and up.
uniform vec4 u_bearings;
uniform vec3 u_radii;        // As toGeodetic takes them, then the origin's height on the map.
uniform float u_globeness;
uniform float u_heightScale;

out float v_mapHeight;

// A unit vector at some radians east and north of the origin's vertical, less that vertical.
vec3 toSphere(vec2 angles) {
  vec2 lat = u_bearings.zw;
  vec2 east = sineAndVersine(angles.x);
  vec2 north = sineAndVersine(angles.y);
  east *= lat.x * (1.0 - north.y) - lat.y * north.x;
  return vec3(east.x, north.x + east.y * lat.y, -north.y - east.y * lat.x);
}

vec3 toView(vec3 local) {
  const float RADIUS = 6371008.8;
  vec3 away = toGeodetic(local, u_bearings, u_radii.xy) * vec3(1.0, 1.0, u_heightScale);
  v_mapHeight = u_radii.z + away.z;
  vec3 view = vec3(0.0);
  if (u_globeness < 1.0) {
    view += (1.0 - u_globeness) * (u_fromPlane * vec4(away.x, toNorthing(away.y, u_bearings), away.z, 1.0));
  }
  if (u_globeness > 0.0) {
    view += u_globeness * (u_fromSphere * vec4((RADIUS + v_mapHeight) * toSphere(away.xy) + vec3(0.0, 0.0, away.z), 1.0));
  }
  return view;
}
#else
uniform vec3 u_offset;

vec3 toView(vec3 local) {
  return turnToView(local + u_offset);
}
#endif

// Fragments write a depth of their own, so z only clips what is behind the eye. A host's near and far planes are set
// for its own things, and would cut zones away.
vec4 toClip(vec3 view) {
  const float NEAR = 0.05;
  const float FAR = 2e8;
  vec4 clip = u_toClip * vec4(view, 1.0);
  return vec4(clip.xy, u_toClip[2].w == 0.0 ? -2.0 * view.z / FAR - 1.0 : NEAR * u_toClip[2].w, clip.w);
}
