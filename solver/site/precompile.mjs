// node precompile.mjs PYODIDE FOLDER: puts bytecode in place of each Python source in the folder.
// Only the browser's own Python can make that, and a browser would take seconds over it.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")).href);
const python = await loadPyodide();
python.mountNodeFS("/sources", folder);
python.runPython(`
import pathlib, py_compile

for path in [*pathlib.Path("/sources").rglob("*.py")]:
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH  # which has no time in it
    name = "/".join(path.parts[3:])
    py_compile.compile(path, path.with_suffix(".pyc"), name, True, 2, mode, quiet=0)
    path.unlink()
`);
