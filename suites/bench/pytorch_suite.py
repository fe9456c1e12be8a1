"""A suite like that of a library of layers: many small cases, some large ones, and a little training."""

import pytest
import torch
from torch import nn

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
FUNCTIONS = [torch.sin, torch.exp, torch.relu, torch.sigmoid, torch.tanh, nn.functional.gelu,
             lambda x: x.softmax(-1), lambda x: x.cumsum(0), lambda x: x.sort(-1).values, lambda x: x @ x.T]
MODELS = [
    lambda: nn.Sequential(nn.Linear(32, 64), nn.ReLU(), nn.Dropout(0.1), nn.Linear(64, 32)),
    lambda: nn.Sequential(nn.Conv1d(16, 16, 3), nn.BatchNorm1d(16), nn.ReLU(), nn.MaxPool1d(2)),
    lambda: nn.TransformerEncoderLayer(32, 4, 64),
]


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64])
@pytest.mark.parametrize("shape", [(1, 1), (3, 5), (32, 32), (17, 129), (512, 512)])
@pytest.mark.parametrize("function", FUNCTIONS)
def test_values_and_gradients(function, shape, dtype):
    x = torch.randn(shape, dtype=dtype, device=DEVICE, requires_grad=True)
    results = [function(x), function(x.clone())]
    torch.testing.assert_close(*results)
    torch.testing.assert_close(*(torch.autograd.grad(result.square().mean(), x) for result in results))


@pytest.mark.parametrize("function", FUNCTIONS)
def test_gradcheck(function):
    x = torch.randn(3, 4, dtype=torch.float64, device=DEVICE, requires_grad=True)
    assert torch.autograd.gradcheck(function, x)


@pytest.mark.parametrize("make", MODELS)
def test_training(make):
    model, x, losses = make().to(DEVICE), torch.randn(8, 16, 32, device=DEVICE), []
    optimizer = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(30):
        optimizer.zero_grad()
        loss = model(x).square().mean()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    assert losses[-1] < losses[0]
