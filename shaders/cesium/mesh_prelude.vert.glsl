// The model matrix is a translation to the eye, which Cesium takes away again in doubles.
vec3 toView(vec3 local) {
  return (czm_modelView * vec4(local, 1.0)).xyz;
}

vec3 turnToView(vec3 direction) {
  return czm_viewRotation * direction;
}

vec4 toClip(vec3 view) {
  return czm_projection * vec4(view, 1.0);
}
