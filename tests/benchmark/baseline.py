"""The baseline: lesson/damitma.py on stock Pyodide, with the wheels of its own distribution, in a worker."""

import json

from damitma.paths import LESSON
from damitma.site.precompute import pyodide_lock
from damitma.site.tools import node_modules
from damitma.site.wheels import with_dependencies
from support.reference import TEACHER
from support.wheels import carried, lock_to_carried

from .network import MeteredHost

WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const starting = loadPyodide({ packages: ["numpy"] });
onmessage = async ({ data: { code, packages } }) => {
  const pyodide = await starting;
  await pyodide.loadPackage(packages);
  const start = performance.now();
  pyodide.runPython(code);
  postMessage(performance.now() - start);
};
"""
PAGE = """<!doctype html><script>
const worker = new Worker("worker.js", { type: "module" });
const run = (code, packages = []) => new Promise((done) => {
  worker.onmessage = ({ data }) => done(data);
  worker.postMessage({ code, packages });
});
const first = (async () => {
  await run(PROGRAM);
  const python = performance.now();
  const teacher = await run("teacher = train_teacher()");
  await run("history = train_students(teacher, x_pool[:n], y_pool[:n], T)");
  return { python, teacher, result: performance.now() };
})();
</script>"""
FIGURE = f"""
import io, matplotlib
matplotlib.use("Agg")
plot(history, {TEACHER})
matplotlib.pyplot.savefig(io.BytesIO(), format="png")
"""


def baseline_host():
    host = MeteredHost(node_modules() / "pyodide")
    program = '__name__ = "plain"\n' + (LESSON / "damitma.py").read_text(encoding="utf-8")
    lock_to_carried()
    host.files = {
        "pyodide-lock.json": json.dumps(pyodide_lock()).encode(),
        "index.html": PAGE.replace("PROGRAM", json.dumps(program)).encode(),
        "worker.js": WORKER.encode(),
    }
    for name in ("numpy", *with_dependencies(["matplotlib"])):
        file = pyodide_lock()["packages"][name]["file_name"]
        host.files[file] = carried(file)
    return host


class Baseline:
    """Every figure is in milliseconds."""

    def __init__(self, page, host):
        self.page = page
        page.goto(host.url)
        first = page.evaluate("first")
        self.python, self.teacher, self.first_result = first["python"], first["teacher"], first["result"]

    def students(self, n=24, T=4):
        return self.page.evaluate(
            "code => run(code)", f"train_students(teacher, x_pool[:{n}], y_pool[:{n}], {T})"
        )

    def draws(self, n, T):
        code = f"for i in range(20): train_students(teacher, *draw(np.random.default_rng(100 + i), {n}), {T})"
        return self.page.evaluate("code => run(code)", code)

    def figure(self):
        """Loading matplotlib and drawing the program's plot."""
        script = """async (code) => {
          const start = performance.now();
          await run(code, ["matplotlib"]);
          return performance.now() - start;
        }"""
        return self.page.evaluate(script, FIGURE)
