#ifdef MAP
// The cosine and sine of the origin's longitude and latitude; and its distance from the Earth's axis, its radius of
// curvature along the meridian, how far heights count, and the projection (1 for equirectangular, 2 for Mercator).
uniform vec4 u_bearings;
uniform vec4 u_map;

// Height, x and y from the origin, which are the axes of Cesium's 2D and Columbus views.
vec3 toMap(vec3 local) {
  const float EQUATORIAL_RADIUS = 6378137.0;
  vec3 away = toGeodetic(local, u_bearings, u_map.xy);
  float north = u_map.w == 2.0 ? toNorthing(away.y, u_bearings) : away.y;
  return vec3(away.z * u_map.z, EQUATORIAL_RADIUS * away.x, EQUATORIAL_RADIUS * north);
}

vec3 toView(vec3 local) {
  return (czm_modelView * vec4(toMap(local), 1.0)).xyz;
}
#else
uniform vec3 u_offset; // The tile's origin less the eye, subtracted in doubles.

vec3 toView(vec3 local) {
  return czm_viewRotation * (local + u_offset);
}
#endif

vec4 toClip(vec3 view) {
  return czm_projection * vec4(view, 1.0);
}
