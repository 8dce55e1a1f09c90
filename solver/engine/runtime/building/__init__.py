"""From the kernels' Python to object files. A run that finds the library imports none of this.

`foreman` shares the work between processes. In those, Numba *translates* each kernel into a *piece*
of LLVM code, and then LLVM *assembles* many pieces into an object file.
"""
