from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="smooth",
    packages=["smooth"],
    ext_modules=[CUDAExtension("smooth.kernels", ["csrc/smooth.cu"])],
    cmdclass={"build_ext": BuildExtension.with_options(no_python_abi_suffix=True)},
)
