uniform vec3 u_offset; // The tile's origin less the eye, subtracted in doubles.

// On a flat map: the cosine and sine of the origin's longitude and latitude; and its distance from the Earth's axis,
// its radius of curvature along the meridian, how far heights count, and the projection (0 for none, 1 for
// equirectangular, 2 for Mercator).
uniform vec4 u_bearings;
uniform vec4 u_map;

// Some GPUs have too coarse an atan for small angles.
float angleOf(float y, float x) {
  float t = y / x;
  return x > 0.0 && abs(t) < 0.1 ? t * (1.0 - t * t * (1.0 / 3.0 - t * t / 5.0)) : atan(y, x);
}

// The angle at a centre `radius` behind the origin, and the gain in distance from it, without subtracting large numbers.
vec2 toPolar(float radius, float outward, float across) {
  float gain = (outward * (2.0 * radius + outward) + across * across) / (length(vec2(radius + outward, across)) + radius);
  return vec2(angleOf(across, radius + outward), gain);
}

// Height, x and y from the origin, which are the axes of Cesium's 2D and Columbus views.
vec3 toMap(vec3 local) {
  const float EQUATORIAL_RADIUS = 6378137.0;
  const float ECCENTRICITY_SQUARED = 0.00669438;
  vec2 lon = u_bearings.xy;
  vec2 lat = u_bearings.zw;
  vec2 east = toPolar(u_map.x, dot(local.xy, lon), local.y * lon.x - local.x * lon.y);
  vec2 along = toPolar(u_map.y, east.y * lat.x + local.z * lat.y, local.z * lat.x - east.y * lat.y);
  float north = along.x * (1.0 - 1.5 * ECCENTRICITY_SQUARED * lat.x * lat.y * along.x);
  if (u_map.w == 2.0) {
    // atanh(sin b) - atanh(sin a), as one atanh.
    float rise = north * (1.0 - north * north / 6.0) * lat.x - 0.5 * north * north * (1.0 - north * north / 12.0) * lat.y;
    float t = clamp(rise / (lat.x * lat.x - rise * lat.y), -0.9999, 0.9999);
    north = abs(t) < 0.1 ? t * (1.0 + t * t * (1.0 / 3.0 + t * t / 5.0)) : atanh(t);
  }
  return vec3(along.y * u_map.z, EQUATORIAL_RADIUS * east.x, EQUATORIAL_RADIUS * north);
}

vec3 toView(vec3 local) {
  return u_map.w == 0.0 ? czm_viewRotation * (local + u_offset) : (czm_modelView * vec4(toMap(local), 1.0)).xyz;
}

vec4 toClip(vec3 view) {
  return czm_projection * vec4(view, 1.0);
}
