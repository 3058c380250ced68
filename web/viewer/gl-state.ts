/** `ZoneTargets::Unit` in src/render/zone_targets.h. */
const UNITS = [0, 1, 2];

/** Runs `paint`, and then puts back all the state of a context that src/render/ changes. */
export function keepingState(gl: WebGL2RenderingContext, paint: () => void): void {
  const undo: (() => void)[] = [];
  const keep = <Values extends unknown[]>(set: (...values: Values) => void, ...names: GLenum[]) => {
    const values = names.flatMap((name) => gl.getParameter(name) as unknown) as Values;
    undo.push(() => set.apply(gl, values));
  };
  const { BLEND, CULL_FACE, DEPTH_TEST, POLYGON_OFFSET_FILL, SAMPLE_ALPHA_TO_COVERAGE, STENCIL_TEST } = gl;
  for (const name of [BLEND, CULL_FACE, DEPTH_TEST, POLYGON_OFFSET_FILL, SAMPLE_ALPHA_TO_COVERAGE, STENCIL_TEST]) {
    const wasOn = gl.isEnabled(name);
    undo.push(() => (wasOn ? gl.enable(name) : gl.disable(name)));
  }
  /* eslint-disable @typescript-eslint/unbound-method -- `keep` applies them to the context. */
  keep(gl.blendFuncSeparate, gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA);
  keep(gl.blendEquationSeparate, gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA);
  keep(gl.colorMask, gl.COLOR_WRITEMASK);
  keep(gl.depthMask, gl.DEPTH_WRITEMASK);
  keep(gl.depthFunc, gl.DEPTH_FUNC);
  keep(gl.frontFace, gl.FRONT_FACE);
  keep(gl.cullFace, gl.CULL_FACE_MODE);
  keep(gl.useProgram, gl.CURRENT_PROGRAM);
  keep(gl.bindVertexArray, gl.VERTEX_ARRAY_BINDING);
  keep(gl.bindBuffer.bind(gl, gl.ARRAY_BUFFER), gl.ARRAY_BUFFER_BINDING);
  keep(gl.bindRenderbuffer.bind(gl, gl.RENDERBUFFER), gl.RENDERBUFFER_BINDING);
  keep(gl.bindFramebuffer.bind(gl, gl.READ_FRAMEBUFFER), gl.READ_FRAMEBUFFER_BINDING);
  keep(gl.bindFramebuffer.bind(gl, gl.DRAW_FRAMEBUFFER), gl.DRAW_FRAMEBUFFER_BINDING);
  keep(gl.activeTexture, gl.ACTIVE_TEXTURE);
  /* eslint-enable @typescript-eslint/unbound-method */
  for (const unit of UNITS) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    keep(gl.bindTexture.bind(gl, gl.TEXTURE_2D), gl.TEXTURE_BINDING_2D);
    keep(gl.bindSampler.bind(gl, unit), gl.SAMPLER_BINDING);
    undo.push(() => gl.activeTexture(gl.TEXTURE0 + unit));
  }
  try {
    paint();
  } finally {
    for (const step of undo.reverse()) step();
  }
}
