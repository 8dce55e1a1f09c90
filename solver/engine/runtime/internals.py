"""The one way in which the engine touches Numba's internals: loudly."""

import numba


def patch(owner: object, name: str, value: object) -> None:
    """Replace an attribute. Setting one that Numba has renamed would silently do nothing."""
    require(owner, name)
    setattr(owner, name, value)


def require(owner: object, *names: str) -> None:
    for name in names:
        if not hasattr(owner, name):
            cause = "NUMBA_DISABLE_JIT is set" if numba.config.DISABLE_JIT else f"it has no {name}"
            raise RuntimeError(f"Cobweb cannot run on this Numba {numba.__version__}: {cause}")
