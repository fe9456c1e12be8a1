import pytest
import torch
from smooth import smooth


def reference(x: torch.Tensor) -> torch.Tensor:
    padded = torch.nn.functional.pad(x, (1, 1))
    return (padded[:-2] + padded[1:-1] + padded[2:]) / 3


@pytest.mark.parametrize("size", [0, 1, 128, 1000])
def test_values(size: int) -> None:
    x = torch.randn(size, device="cuda")
    torch.testing.assert_close(smooth(x), reference(x))


def test_gradient() -> None:
    x = torch.randn(300, device="cuda", requires_grad=True)
    gradients = [torch.autograd.grad(function(x).square().sum(), x) for function in (smooth, reference)]
    torch.testing.assert_close(*gradients)


def test_on_another_stream() -> None:
    with torch.cuda.stream(torch.cuda.Stream()):
        x = torch.randn(300, device="cuda")
        torch.testing.assert_close(smooth(x), reference(x))
