"""The large files of the site. Each *pack* is compressed here, since a plain host does not."""

import gzip
import io
import json
import re
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

import solver
from solver.site import parts
from solver.site.side_modules import side_modules

_PACKAGE = Path(solver.__file__).parent
# What no call in a browser comes to use:
_NEEDLESS = re.compile(
    r"""
    \.(pyi|pxd|pyx|h|c|a|ini|pc|typed)$ | (^|/)(tests?|__pycache__|include)/ | \.dist-info/
    | ^numpy/(f2py|fft|polynomial|testing|typing/tests|_pyinstaller|random/_examples|conftest)
    | ^numpy/.*(_tests|_simd|lapack_lite)\.cpython
    | ^(email|unittest|xmlrpc|http|multiprocessing|_pyrepl|wsgiref|dbm|tomllib|zoneinfo)/
    | ^(pdb|doctest|pydoc|mailbox|imaplib|smtplib|optparse|_pyio|tarfile|turtle)\.py
    | ^encodings/(cp(?!1252|437)|mac|iso|euc|koi|gb|big|shift)
    | ^solver/(cli|site|engine/runtime/building)/
    | ^solver/viewer/web/(?!replay|table|dom|cards|fan)
    """,
    re.VERBOSE,
)


def packs(pyodide: Path, work: Path) -> dict[str, bytes]:
    """By name, from an unpacked Pyodide and an empty folder to work in."""
    standard, packages = work / "standard", work / "packages"
    _extract(pyodide / "python_stdlib.zip", standard)
    for wheel in parts.WHEELS:
        _extract(parts.fetched(wheel), packages)
    for path, name in _files_in(_PACKAGE, _PACKAGE.parent):
        if not _NEEDLESS.search(name):
            (packages / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, packages / name)
    for path, code in side_modules().items():
        (packages / path.relative_to(_PACKAGE.parent)).write_bytes(code)
    script = Path(__file__).with_name("precompile.mjs")
    parts.run([parts.program("node"), script, pyodide, work], "Python could not be precompiled")
    contents = {
        "interpreter.pack": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "glue.pack": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "standard.pack": _zipped(standard),
        "packages.pack": _joined(packages),
    }
    return {name: gzip.compress(content, mtime=0) for name, content in contents.items()}


def _extract(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as own:
        own.extractall(folder, [name for name in own.namelist() if not _NEEDLESS.search(name)])


def _files_in(folder: Path, root: Path | None = None) -> Iterator[tuple[Path, str]]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return ((path, path.relative_to(root or folder).as_posix()) for path in paths)


def _zipped(folder: Path) -> bytes:
    """With no compression of its own: the pack's is better, and quicker to undo."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for path, name in _files_in(folder):
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes())
    return stream.getvalue()


def _joined(folder: Path) -> bytes:
    """A line of JSON with each file's name and size, and then the files end to end."""
    files = {name: path.read_bytes() for path, name in _files_in(folder)}
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])
