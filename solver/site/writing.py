"""Writing the site to its folder.

All but a few files lie in a folder that is named after their content. So a page that is open never
mixes two releases, and a browser may keep those files for ever.
"""

import hashlib
import json
import re
import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from solver.game.errors import InputError
from solver.service.coaching import Coaching
from solver.service.typings import typings
from solver.site import parts
from solver.site.icons import GREEN, icon
from solver.site.licences import licences
from solver.site.packs import packs
from solver.viewer.page import WEB

_OWN_WEB = Path(__file__).with_name("web")
_RELEASE = re.compile("release-[0-9a-f]{12}")
_MARK = "cobweb-site.json"  # lists what Cobweb wrote, and so may replace
_AT_THE_TOP = "index.html", "offline.js", "example.html", "cobweb.d.ts"
_HEAD = f"""\
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src 'self' data:">
<meta name="theme-color" content="{GREEN}">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="RELEASE/icon-192.png">
<title>"""


def write_site(folder: Path) -> None:
    """It replaces an earlier site, and nothing else."""
    earlier = _earlier_files(folder)
    parts.program("node")
    files = _site_files()
    if strays := [name for name in files if name not in earlier and (folder / name).exists()]:
        raise InputError(f"{folder / strays[0]} is not Cobweb's to replace: give an empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARK).write_text(json.dumps([*earlier, *files]))  # in case this is cut short
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    for old in {name.partition("/")[0] for name in earlier - files.keys()}:
        if _RELEASE.fullmatch(old) and f"{old}/main.js" not in files:
            shutil.rmtree(folder / old, ignore_errors=True)
    (folder / _MARK).write_text(json.dumps([*files]))


def _earlier_files(folder: Path) -> set[str]:
    if (folder / _MARK).is_file():
        return set(re.findall('"([^"]+)"', (folder / _MARK).read_text(errors="replace")))
    if folder.exists() and (not folder.is_dir() or (folder / "index.html").exists()):
        raise InputError(f"{folder} holds something that is not Cobweb's: give an empty folder")
    return set()


def _site_files() -> dict[str, bytes]:
    """By name. Those of the release come first, so that no page is written before its parts."""
    web = {
        path.name: path.read_bytes() for own in (WEB, _OWN_WEB) for path in sorted(own.iterdir())
    }
    top = {name: web.pop(name).decode() for name in _AT_THE_TOP}
    own = {name: text for name, text in web.items() if not name.endswith((".d.ts", ".html"))}
    own |= _python_files() | {f"icon-{side}.png": icon(side) for side in (192, 512)}
    sizes = {name: len(content) for name, content in own.items() if name.endswith(".pack")}
    built = {"sizes": sizes, "firstPrompt": Coaching().send()}
    own["built.js"] = "".join(
        f"export const {k} = {json.dumps(v)};\n" for k, v in built.items()
    ).encode()
    release = (
        "release-" + hashlib.sha256(b"".join(own.values()) + repr(top).encode()).hexdigest()[:12]
    )
    kept = ["./", "cobweb.js", "example.html", "manifest.json", *(f"{release}/{n}" for n in own)]
    page = re.sub(r'(href|src)="', r'\1="RELEASE/', top["index.html"]).replace("<title>", _HEAD)
    top |= {
        "cobweb.js": f'export {{ start }} from "./{release}/engine.js";\n',
        "cobweb.d.ts": typings() + re.sub("import .*\n", "", top["cobweb.d.ts"]),
        "LICENSES.txt": licences(),
        "manifest.json": json.dumps(_manifest(release), indent=1),
        "offline.js": top["offline.js"]
        .replace('["FILES"]', json.dumps(kept))
        .replace("RELEASE-NAME", release),
        "index.html": page.replace("RELEASE/", f"{release}/"),
    }
    files = {f"{release}/{name}": content for name, content in own.items()}
    return files | {name: text.encode() for name, text in top.items()}


def _python_files() -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        (pyodide := Path(folder, "pyodide")).mkdir()
        with tarfile.open(parts.fetched(parts.PYODIDE)) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    (pyodide / Path(member.name).name).write_bytes(file.read())
        lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        loader = {"pyodide.js": (pyodide / "pyodide.mjs").read_bytes()}  # not every host knows .mjs
        loader["pyodide-lock.json"] = json.dumps(lock).encode()
        return loader | packs(pyodide, Path(folder, "work"))


def _manifest(release: str) -> dict[str, object]:
    icons = [
        {"src": f"{release}/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    shared = {"files": [{"name": "picture", "accept": ["image/*"]}]}
    return {
        "name": "Cobweb",
        "description": "Can my game of Spider or Mrs. Mop still be won, and how?",
        "start_url": "./",
        "display": "standalone",
        "theme_color": GREEN,
        "background_color": GREEN,
        "icons": icons,
        "share_target": {
            "action": "./share",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": shared,
        },
    }
