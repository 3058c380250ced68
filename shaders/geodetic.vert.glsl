// Longitude, latitude and height, less those of a tile's origin. No step subtracts two large numbers.
// `bearings` is the cosine and sine of the origin's longitude, then of its latitude.

// Some GPUs have too coarse an atan for small angles.
float angleOf(float y, float x) {
  float t = y / x;
  return x > 0.0 && abs(t) < 0.1 ? t * (1.0 - t * t * (1.0 / 3.0 - t * t / 5.0)) : atan(y, x);
}

// The angle at a centre `radius` behind the origin, and the gain in distance from it.
vec2 toPolar(float radius, float outward, float across) {
  float gain = (outward * (2.0 * radius + outward) + across * across) / (length(vec2(radius + outward, across)) + radius);
  return vec2(angleOf(across, radius + outward), gain);
}

// Radians and metres. `radii` is the origin's distance from the Earth's axis, and its meridian's radius of curvature.
vec3 toGeodetic(vec3 local, vec4 bearings, vec2 radii) {
  const float ECCENTRICITY_SQUARED = 0.00669438;
  vec2 lon = bearings.xy;
  vec2 lat = bearings.zw;
  vec2 east = toPolar(radii.x, dot(local.xy, lon), local.y * lon.x - local.x * lon.y);
  vec2 along = toPolar(radii.y, east.y * lat.x + local.z * lat.y, local.z * lat.x - east.y * lat.y);
  return vec3(east.x, along.x * (1.0 - 1.5 * ECCENTRICITY_SQUARED * lat.x * lat.y * along.x), along.y);
}

// The sine, and 1 less the cosine. The built-in ones may be wrong by 0.0005, which on the Earth is 3 km.
vec2 sineAndVersine(float angle) {
  float x = angle * angle;
  if (x > 1.0) return vec2(sin(angle), 1.0 - cos(angle));
  return vec2(
    angle * (1.0 - x / 6.0 * (1.0 - x / 20.0 * (1.0 - x / 42.0))),
    x / 2.0 * (1.0 - x / 12.0 * (1.0 - x / 30.0 * (1.0 - x / 56.0))));
}

// Mercator's northing for a gain in latitude: atanh(sin b) - atanh(sin a), as one atanh.
float toNorthing(float north, vec4 bearings) {
  vec2 lat = bearings.zw;
  float rise = dot(sineAndVersine(north), vec2(lat.x, -lat.y));
  float t = clamp(rise / (lat.x * lat.x - rise * lat.y), -0.9999, 0.9999);
  return abs(t) < 0.1 ? t * (1.0 + t * t * (1.0 / 3.0 + t * t / 5.0)) : atanh(t);
}
