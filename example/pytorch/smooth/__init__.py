"""The mean of each element and its two neighbours, with zeros beyond the ends."""

from pathlib import Path

import torch

torch.ops.load_library(Path(__file__).with_name("kernels.so"))
smooth = torch.ops.example.smooth

# The operator is its own transpose.
torch.library.register_autograd("example::smooth", lambda _, gradient: smooth(gradient))
