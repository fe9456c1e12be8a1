# A PyTorch extension, as docs/guides/pytorch.md describes: pip install torch pytest setuptools, then gputest run.
version: 1
checks:
  torch: {optional: true, cuda: true}
targets:
  smooth:
    framework: pytest
    build: python3 setup.py build_ext --inplace
    command: [python3, -m, pytest, tests]
    devices: [sim, cuda]
    gpu_use: required
    needs: torch
