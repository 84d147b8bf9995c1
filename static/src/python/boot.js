/** Starts Pyodide inside a worker, from the files that the build packed. */
import { parseTar } from "nanotar";
import { loadPyodide } from "pyodide";
import { simd } from "wasm-feature-detect";
import { Unsupported } from "./causes.js";
import { interceptFetch } from "./intercept.js";
import { loadDecoder } from "./zstandard.js";

/** @import { Download, Manifest } from "../core/types" */

const LIBRARY = "/lib/python3.14/";
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));

/** @typedef {ReturnType<typeof import("./download.js").downloader>} Downloader */
/** @typedef {NonNullable<Parameters<typeof loadPyodide>[0]>} Options */

/** @param {import("pyodide").PyodideAPI["FS"]} files @param {import("nanotar").ParsedTarFileItem[]} entries */
function unpack(files, entries) {
  for (const { name, data } of entries) {
    files.mkdirTree(LIBRARY + name.slice(0, name.lastIndexOf("/") + 1));
    files.writeFile(LIBRARY + name, data ?? "", /** @type {any} */ ({ canOwn: true }));
  }
}

/** @param {BufferSource} wasm */
const compile = (wasm) =>
  WebAssembly.compile(wasm).catch((error) => {
    throw WebAssembly.validate(wasm) ? error : new Unsupported(error.message);
  });

/**
 * Pyodide would fetch its wasm and its standard library by itself, and waits for ever if the wasm fails to
 * start. So the files come from us, and for the time of its start so does the instance.
 * @param {Promise<WebAssembly.Module>} compiled @param {Options} options
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
function loadOwnPyodide(compiled, options) {
  const instantiate = WebAssembly.instantiateStreaming;
  interceptFetch(
    (address) =>
      ["pyodide.asm.wasm", "python_stdlib.zip"].some((name) => address === options.indexURL + name),
    () => EMPTY_ZIP,
  );
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = compiled.then((module) => WebAssembly.instantiate(module, imports));
      instance.catch(reject);
      return { instance: await instance, module: await compiled };
    };
    compiled.catch(reject);
    const fsInit = options.fsInit;
    loadPyodide({ ...options, fsInit: async (files, info) => fsInit?.(files, info).catch(reject) }).then(
      resolve,
      reject,
    );
  }).finally(() => {
    WebAssembly.instantiateStreaming = instantiate;
  });
}

/**
 * @param {string} root the site's address
 * @param {Manifest} manifest
 * @param {string[] | Promise<string[]>} first the bundles to start with
 * @param {Downloader} downloader
 * @param {Options} [options] further options for Pyodide
 */
export async function startPython(root, manifest, first, { download, watched }, options) {
  if (!globalThis.WebAssembly || !(await simd())) throw new Unsupported("WebAssembly SIMD");

  /** @param {Download} file @param {Promise<unknown>} [turn] */
  const get = ({ url, size }, turn) => download(root + url, size, turn);

  // The interpreter has the line to itself, so that it can start while the other bundles arrive.
  const [wasm, standard] = [get(manifest.wasm), get(manifest.standard)];
  const glue = watched(manifest.glue, () => import(root + manifest.glue));
  const interpreter = Promise.all([wasm, standard]);
  const decoder = loadDecoder();
  /** @param {Promise<Uint8Array>} bundle */
  const opened = (bundle) =>
    Promise.all([decoder, bundle]).then(([decompress, packed]) => parseTar(decompress(packed)));
  const others = Promise.resolve(first).then((names) =>
    Promise.all(
      names.map(async (name) => ({ name, entries: await opened(get(manifest.bundles[name], interpreter)) })),
    ),
  );
  const compiled = Promise.all([decoder, wasm]).then(([decompress, packed]) => compile(decompress(packed)));
  const modules = opened(standard);
  const starting = loadOwnPyodide(compiled, {
    indexURL: root,
    lockFileContents: { info: manifest.info, packages: {} },
    createPyodideModule: async (settings) => (await glue).default(settings),
    fsInit: async (files) => unpack(files, await modules),
    ...options,
    env: { PYTHONPATH: LIBRARY, ...options?.env }, // Pyodide itself looks only in its ZIP file
  });
  const [pyodide, arrived, decompress] = await Promise.all([
    starting,
    others,
    decoder,
    glue,
    modules,
    interpreter,
  ]);

  /** @type {Set<string>} */
  const present = new Set();

  /** @param {string} name @param {import("nanotar").ParsedTarFileItem[]} entries */
  function install(name, entries) {
    unpack(pyodide.FS, entries);
    present.add(name);
    // Not importlib.invalidate_caches(), which itself needs the rest of the library.
    pyodide.runPython("__import__('sys').path_importer_cache.clear()");
  }
  for (const { name, entries } of arrived) install(name, entries);

  /** @param {string} name @param {Uint8Array} bundle */
  function add(name, bundle) {
    if (!present.has(name)) install(name, parseTar(decompress(bundle)));
  }

  /** @type {Map<string, Promise<void>>} */
  const coming = new Map();
  return {
    pyodide,
    add,
    /** @param {string[]} names */
    lacking: (names) => names.filter((name) => !present.has(name)),
    /** Adds the bundles that are not there yet. One that fails can be tried again. @param {string[]} names @param {(name: string) => Promise<Uint8Array>} [fetchBundle] */
    async load(names, fetchBundle = (name) => get(manifest.bundles[name])) {
      for (const name of names.filter((each) => !present.has(each) && !coming.has(each))) {
        const adding = fetchBundle(name).then((bundle) => add(name, bundle));
        coming.set(
          name,
          adding.finally(() => coming.delete(name)),
        );
      }
      await Promise.all(names.map((name) => coming.get(name)));
    },
  };
}
