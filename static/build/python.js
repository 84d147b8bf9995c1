/** Calls a function of the builder's `in_pyodide.py` on real Pyodide, with some folders mounted. */
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { setFlagsFromString } from "node:v8";
import { require, task } from "./common.js";

const LIBRARY = "/lib/python3.14";

// A step takes seconds, in which optimising all that V8 finds warm would cost more than it saves.
setFlagsFromString("--wasm-tiering-budget=100000000");

/** @type {typeof import("pyodide")} */
const { loadPyodide } = require("pyodide");
/** The library's bytecode, once the build has it, spares each start the compiling. @type {Parameters<typeof loadPyodide>[0]} */
const onBytecode = {
  stdLibURL: devNull,
  env: { PYTHONPATH: LIBRARY },
  async fsInit(/** @type {any} */ files) {
    files.mount(files.filesystems.NODEFS, { root: task.library }, LIBRARY);
  },
};
const pyodide = await loadPyodide(task.library && onBytecode);
for (const [inside, outside] of Object.entries(task.mounts)) pyodide.mountNodeFS(inside, outside);
try {
  pyodide.runPython(readFileSync(task.program, "utf8"));
  pyodide.globals.get(task.function)(JSON.stringify(task.arguments));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
