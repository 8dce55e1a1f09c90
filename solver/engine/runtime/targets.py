"""The processors that the library is built for."""

import os
from typing import Any, NamedTuple

from llvmlite import binding

# What every x86 processor of a server or a desktop has had since about 2015.
_X86_PORTABLE = "x86-64-v3"
_X86_NEEDS = "avx2", "bmi", "bmi2", "cx16", "f16c", "fma", "lzcnt", "movbe", "popcnt", "sahf"


class Target(NamedTuple):
    triple: str  # the architecture and the system
    processor: str
    features: str
    checks_bounds: bool

    def machine(self) -> Any:
        """A native one has the options that Numba gives LLVM's JIT, whose loader it is made for."""
        if self == WEB_ASSEMBLY:
            binding.initialize_all_targets()
            binding.initialize_all_asmprinters()
            browser = binding.Target.from_triple(self.triple)
            return browser.create_target_machine(self.processor, self.features, 3, "pic", "default")
        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        architecture = binding.Target.from_triple(self.triple)
        relocation = {"x86": "static", "ppc": "pic"}.get(architecture.name[:3], "default")
        return architecture.create_target_machine(
            self.processor, self.features, opt=3, reloc=relocation, jit=True
        )


# Every browser has had these features since Safari 16.4.
WEB_ASSEMBLY = Target("wasm32-unknown-emscripten", "generic", "+simd128,+bulk-memory", False)


def usable_targets() -> list[Target]:
    """This very processor, and then a *portable* one that stands for most of its kind."""
    try:
        features = binding.get_host_cpu_features()
    except RuntimeError:  # LLVM cannot ask every processor
        features = binding.targets.FeatureMap()
    triple, checks = binding.get_process_triple(), os.environ.get("NUMBA_BOUNDSCHECK") == "1"
    portable = _X86_PORTABLE if all(map(features.get, _X86_NEEDS)) else "generic"
    own = Target(triple, binding.get_host_cpu_name(), features.flatten(), checks)
    return [own, Target(triple, portable, "", checks)]
