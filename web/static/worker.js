// Runs the functions of web/wasm.cpp.

/** @type {{ccall: (name: string, result: string, types: string[], values: string[]) => string}} */
let engine

/**
 * @param {string} name
 * @param {WebAssembly.Module} module
 */
async function load(name, module) {
  const {default: start} = await import(`./${name}.js`)
  return start({
    /** @type {(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void) => object} */
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(module, imports).then(done, reportError)
      return {}
    },
  })
}

self.onmessage = async ({data: {name, module, job, text}}) => {
  try {
    engine ??= await load(name, module)
    self.postMessage(engine.ccall(job, 'string', text ? ['string'] : [], text ? [text] : []))
  } catch (error) {
    reportError(error)
  }
}
