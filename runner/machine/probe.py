"""Reports on one framework of the Python that runs it, or on the compiled packages installed there.

Usage: probe.py RESULT_FILE {torch|jax|cupy|numba|tensorflow|triton|extensions} [--devices]

It writes one JSON object, and needs only the standard library of Python 3.7. Without --devices it
does not ask the framework for GPUs, which would start CUDA.
"""

import importlib
import importlib.util
import json
import os
import re
import sys
import traceback
from typing import Any, Callable, Dict, List, Optional, Tuple

Facts = Dict[str, Any]


def attempt(ask: Callable[[], Any]) -> Any:
    """Frameworks move and drop such details from version to version, so any may be missing."""
    try:
        return ask()
    except Exception:
        return None


def dotted(number: Optional[int]) -> Optional[str]:
    """Turns CUDA's 12040 into "12.4"."""
    return f"{number // 1000}.{number % 1000 // 10}" if number else None


def describe_torch(torch: Any) -> Facts:
    cuda = attempt(lambda: torch.version.cuda)
    # The public function answers only where there is a GPU.
    archs = attempt(lambda: torch._C._cuda_getArchFlags().split()) or attempt(
        lambda: torch.cuda.get_arch_list()
    )
    return {"has_cuda": bool(cuda), "cuda": cuda, "archs": archs if cuda else []}


def count_torch(torch: Any) -> int:
    return int(torch.cuda.device_count()) if torch.cuda.is_available() else 0


def describe_jax(jax: Any) -> Facts:
    for major in range(15, 10, -1):
        plugin = attempt(lambda: importlib.util.find_spec(f"jax_cuda{major}_plugin"))
        if plugin:
            folders = list(plugin.submodule_search_locations or [])
            return {"has_cuda": True, "cuda": str(major), "kernels": folders[0] if folders else None}
    # Before there were plugins, the GPU code was in jaxlib itself.
    jaxlib = attempt(lambda: importlib.import_module("jaxlib"))
    tag = re.search(r"cuda(\d\d)", str(getattr(jaxlib, "__version__", "")))
    folder = attempt(lambda: os.path.join(os.path.dirname(jaxlib.__file__), "cuda"))
    has_kernels = bool(folder and libraries_in(folder))
    return {
        "has_cuda": bool(tag) or has_kernels,
        "cuda": tag.group(1) if tag else None,
        "kernels": folder if has_kernels else None,
    }


def count_jax(jax: Any) -> int:
    return len(jax.devices("gpu"))


def describe_cupy(cupy: Any) -> Facts:
    built = attempt(lambda: cupy.cuda.driver.get_build_version()) or attempt(
        lambda: cupy.cuda.runtime.runtimeGetVersion()
    )
    is_cuda = not attempt(lambda: cupy.cuda.runtime.is_hip)
    return {
        "has_cuda": is_cuda,
        "cuda": dotted(built) if is_cuda else None,
        "kernels": attempt(lambda: os.path.dirname(cupy.__file__)),
    }


def count_cupy(cupy: Any) -> int:
    return int(cupy.cuda.runtime.getDeviceCount())


def describe_numba(_: Any) -> Facts:
    """Numba compiles as it runs, so it has CUDA if it finds the toolkit's compiler library."""
    cuda = attempt(lambda: importlib.import_module("numba.cuda"))
    can_compile = attempt(lambda: importlib.import_module("numba.cuda.cudadrv.nvvm").is_available())
    if can_compile is None:
        can_compile = attempt(lambda: cuda.is_available())
    version = attempt(lambda: ".".join(map(str, cuda.runtime.get_version()))) if can_compile else None
    return {"has_cuda": bool(can_compile), "cuda": version}


def count_numba(_: Any) -> int:
    return len(importlib.import_module("numba.cuda").gpus)


def describe_tensorflow(tensorflow: Any) -> Facts:
    build = attempt(lambda: dict(tensorflow.sysconfig.get_build_info())) or {}
    has_cuda = build.get("is_cuda_build") or attempt(lambda: tensorflow.test.is_built_with_cuda())
    if not has_cuda:
        return {"has_cuda": False}
    archs = list(build.get("cuda_compute_capabilities", []))
    # Here compute_NN stands for both the PTX and the native code.
    native = [arch.replace("compute_", "sm_") for arch in archs if arch.startswith("compute_")]
    version = str(build.get("cuda_version", ""))
    return {
        "has_cuda": True,
        "cuda": version if "." in version else None,
        "archs": [arch for arch in archs if not arch.startswith("compute_")]
        + [arch for arch in native if arch not in archs]
        + [arch for arch in archs if arch.startswith("compute_")],
    }


def count_tensorflow(tensorflow: Any) -> int:
    return len(tensorflow.config.list_physical_devices("GPU"))


def describe_triton(_: Any) -> Facts:
    """Triton compiles as it runs, for whichever GPU torch gives it."""
    return {"has_cuda": bool(attempt(lambda: importlib.util.find_spec("triton.backends.nvidia")))}


FRAMEWORKS: Dict[str, Tuple[Callable[[Any], Facts], Optional[Callable[[Any], int]]]] = {
    "torch": (describe_torch, count_torch),
    "jax": (describe_jax, count_jax),
    "cupy": (describe_cupy, count_cupy),
    "numba": (describe_numba, count_numba),
    "tensorflow": (describe_tensorflow, count_tensorflow),
    "triton": (describe_triton, None),
}


def probe_framework(name: str, with_devices: bool) -> Facts:
    spec = importlib.util.find_spec(name)
    # A bare folder of that name, as an uninstall may leave, can be imported but holds nothing.
    if spec is None or spec.origin in (None, "namespace"):
        return {"installed": False}
    facts: Facts = {"installed": True, "path": spec.origin}
    try:
        module = importlib.import_module(name)
    except Exception as error:
        traceback.print_exc()
        return {**facts, "error": f"{type(error).__name__}: {error}".strip()}
    describe, count = FRAMEWORKS[name]
    facts.update(describe(module), version=attempt(lambda: str(module.__version__)))
    facts["is_conda"] = is_from_conda(name)
    if with_devices and count and facts["has_cuda"]:
        try:
            facts["devices"] = count(module)
        except Exception:
            traceback.print_exc()
            facts["devices"] = 0
    return facts


def is_from_conda(name: str) -> bool:
    records = attempt(lambda: os.listdir(os.path.join(sys.prefix, "conda-meta"))) or []
    package = "pytorch" if name == "torch" else name
    return any(re.match(rf"{package}-\d", record) for record in records)


def libraries_in(folder: str) -> List[str]:
    return sorted(
        os.path.join(parent, name)
        for parent, _, names in os.walk(folder)
        for name in names
        if re.search(r"\.(so(\.\d+)*|pyd|dll)$", name)
    )


def probe_extensions() -> Facts:
    """Lists the compiled libraries of each package, other than the frameworks' own."""
    own = {*FRAMEWORKS, "functorch", "jaxlib", "nvidia", "lib-dynload"}
    packages: Dict[str, List[str]] = {}
    for folder in sys.path:
        for name in sorted(attempt(lambda: os.listdir(folder)) or []):
            path, package = os.path.join(folder, name), name.partition(".")[0]
            if package in own or package in packages or not package.isidentifier():
                continue
            if name == package and os.path.isfile(os.path.join(path, "__init__.py")):
                packages[package] = libraries_in(path)
            elif name.endswith((".so", ".pyd")) and os.path.basename(folder) not in own:
                packages[package] = [path]
    return {"packages": {name: files for name, files in packages.items() if files}}


def main() -> None:
    result_file, subject = sys.argv[1:3]
    # Only what the user's own programs would find, and nothing that lies beside this file.
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != here]
    # JAX would otherwise take most of each GPU's memory.
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    if subject == "extensions":
        facts = probe_extensions()
    else:
        facts = probe_framework(subject, "--devices" in sys.argv)
    facts["python"] = ".".join(map(str, sys.version_info[:3]))
    with open(result_file, "w", encoding="utf-8") as out:
        json.dump(facts, out, default=str)
    # A framework's own exit handlers can be slow, or crash.
    sys.stderr.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
