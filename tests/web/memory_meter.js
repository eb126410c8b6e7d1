// Put into a page before it starts, this counts the wasm's memory and all that WebGL is asked for.
(() => {
  const gl = WebGL2RenderingContext.prototype;
  const BYTES_A_TEXEL = {
    [gl.R8]: 1,
    [gl.R16F]: 2,
    [gl.RGBA16F]: 8,
    [gl.RG32UI]: 8,
    [gl.RGBA32F]: 16,
    [gl.RGBA32UI]: 16,
  };
  const TEXTURE_BINDINGS = {
    [gl.TEXTURE_2D]: gl.TEXTURE_BINDING_2D,
    [gl.TEXTURE_2D_ARRAY]: gl.TEXTURE_BINDING_2D_ARRAY,
  };
  const BUFFER_BINDINGS = {
    [gl.ARRAY_BUFFER]: gl.ARRAY_BUFFER_BINDING,
    [gl.ELEMENT_ARRAY_BUFFER]: gl.ELEMENT_ARRAY_BUFFER_BINDING,
    [gl.UNIFORM_BUFFER]: gl.UNIFORM_BUFFER_BINDING,
  };
  const levelsOf = new Map();
  let held = 0;
  let peak = 0;
  let wasm = null;

  function allocate(object, level, bytes) {
    const levels = levelsOf.get(object) ?? levelsOf.set(object, []).get(object);
    held += bytes - (levels[level] ?? 0);
    levels[level] = bytes;
    peak = Math.max(peak, held);
  }

  function watch(name, note) {
    const real = gl[name];
    gl[name] = function (...values) {
      note(this, ...values);
      return real.apply(this, values);
    };
  }

  const noteTexture = (context, target, level, format, width, height, depth) =>
    allocate(
      context.getParameter(TEXTURE_BINDINGS[target]),
      level,
      width * height * Math.max(depth, 1) * (BYTES_A_TEXEL[format] ?? 4),
    );
  watch("texImage2D", noteTexture);
  watch("texImage3D", noteTexture);
  watch("bufferData", (context, target, data, usage, offset, length) =>
    allocate(context.getParameter(BUFFER_BINDINGS[target]), 0, length ?? data.byteLength ?? data),
  );
  for (const name of ["deleteTexture", "deleteBuffer"])
    watch(name, (context, object) =>
      levelsOf.get(object)?.forEach((_, level) => allocate(object, level, 0)),
    );

  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...values) => {
    const made = await instantiate(...values);
    wasm = Object.values(made.instance.exports).find((part) => part instanceof WebAssembly.Memory);
    return made;
  };

  window.memoryMeter = {
    read() {
      const { width, height } = document.querySelector("canvas");
      return { wasm: wasm.buffer.byteLength, webgl: peak, canvas: 3 * 4 * width * height };
    },
  };
})();
