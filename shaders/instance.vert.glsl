// What every vertex shader shares. A renderer puts its own prelude first, which defines:
//   vec3 toView(vec3 local)   from Earth-fixed axes at the tile's origin to the eye's space
//   vec4 toClip(vec3 view)
// It may define TRAITS as those of the tiles that a program draws, which then has no code for any others.
// No varying is declared constant, even where it is: on Metal and Direct3D that is emulated, and can hang the GPU.

#ifndef READS_INSTANCES
in vec4 a_corner; // Of the unit cube.
in vec4 a_x;
in vec4 a_y;
in vec4 a_z;
in vec4 a_centre;
in vec4 a_color;
// The two halves of FaceLattice in src/tiles/instances.h.
in vec4 a_span;
in vec4 a_traits;

void readInstance(bool isBox) {}
#endif

// A tile's `uniforms`.
uniform vec4 u_vertical; // Up at its origin, and the origin's height.
uniform vec4 u_traits;   // Its traits; the heights between which it is drawn; and how thick its zones are.
uniform vec4 u_stretch;  // The exaggeration of heights less 1, and the height that stays where it is.

out vec4 v_color;
out vec3 v_view;
out float v_rise; // From 0 at the tile's lower height to 1 at its upper.
out float v_tag;  // Six bits from the colour, and one for a small zone.

#ifdef PICKING
out vec4 v_pick;
#endif

// See src/view/tile_style.h.
const int OPEN_TOP = 1;
const int KEEP_IN = 4;
const int STAND_INS = 8;
const int SMALL = 32;

#ifndef TRAITS
#define TRAITS int(u_traits.x)
#endif
#define hasTrait(trait) ((TRAITS & (trait)) != 0)

vec3 localAt(vec3 corner) {
  return a_centre.xyz + corner.x * a_x.xyz + corner.y * a_y.xyz + corner.z * a_z.xyz;
}

void place(vec3 local) {
  v_view = toView(local);
  v_color = a_color;
  v_rise = 0.0;
  gl_Position = toClip(v_view);
#ifdef PICKING
  v_pick = a_pick;
#endif
#ifdef NEAREST
  // This pass writes a depth of its own, so nothing is too far for it.
  gl_Position.z = min(gl_Position.z, 0.9999 * gl_Position.w);
#endif
}

void hide() {
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}

// Round a tile, the Earth is a sphere.
vec3 fromEarthCentre(vec3 local) {
  return (6371e3 + u_vertical.w) * u_vertical.xyz + local;
}

float heightAt(vec3 local) {
  float radius = 6371e3 + u_vertical.w;
  float gain = 2.0 * radius * dot(local, u_vertical.xyz) + dot(local, local);
  return u_vertical.w + gain / (length(fromEarthCentre(local)) + radius);
}

// How much of an upright edge is drawn.
float shareDrawn(vec3 foot, vec3 head) {
  return hasTrait(OPEN_TOP) ? clamp((u_traits.z - heightAt(foot)) / (heightAt(head) - heightAt(foot)), 0.0, 1.0) : 1.0;
}

// Brings what is above an open top down to it, and exaggerates heights.
vec3 asDrawn(vec3 local) {
  float height = heightAt(local);
  float drawn = hasTrait(OPEN_TOP) ? min(height, u_traits.z) : height;
  return local + fromEarthCentre(local) * ((drawn - height + (drawn - u_stretch.y) * u_stretch.x) / (6371e3 + height));
}

#ifdef OCCLUSION
// Whether the instance is wholly this far behind nearest surfaces of its own colour. It follows `placeInZone`.
bool isBehindItsColor(float metres);
#endif

void placeInZone(vec3 local) {
  place(asDrawn(local));
  if (hasTrait(OPEN_TOP)) v_rise = min((heightAt(local) - u_traits.y) / max(u_traits.z - u_traits.y, 1e-3), 1.0);
  float sum = dot(floor(a_color.rgb * 255.0 + 0.47), vec3(1.0, 7.0, 29.0));
  v_tag = 2.0 * floor(mod(sum + 0.5, 61.0)) + float(hasTrait(SMALL));
#ifdef NEAREST
  if (a_color.a == 0.0) hide();
#endif
}
