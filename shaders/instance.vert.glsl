// What every vertex shader shares. A renderer puts its own prelude first, which defines:
//   vec3 toView(vec3 local)   from Earth-fixed axes at the tile's origin to the eye's space
//   vec4 toClip(vec3 view)
// No varying is declared constant, even where it is: on Metal and Direct3D that is emulated, and can hang the GPU.

in vec4 a_corner; // Of the unit cube. w is how bright its face is.
in vec4 a_x;
in vec4 a_y;
in vec4 a_z;
in vec4 a_centre;
in vec4 a_color;

out vec4 v_color;
out vec3 v_view;

#ifdef PICKING
in vec4 a_pick;
out vec4 v_pick;
#endif

void place(vec3 corner) {
  v_view = toView(a_centre.xyz + corner.x * a_x.xyz + corner.y * a_y.xyz + corner.z * a_z.xyz);
  v_color = a_color;
  gl_Position = toClip(v_view);
#ifdef PICKING
  v_pick = a_pick;
#endif
}
