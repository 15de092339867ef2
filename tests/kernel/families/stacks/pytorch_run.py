"""Prints the figures that test_stack_training.py compares with. It needs only PyTorch and NumPy."""

import numpy as np
import torch
from torch import nn

torch.set_default_dtype(torch.float64)
model = nn.Sequential(
    nn.Conv2d(2, 3, 3, padding=1),
    nn.BatchNorm2d(3),
    nn.ReLU(),
    nn.MaxPool2d(2),
    nn.Conv2d(3, 4, 2, stride=2, padding=1),
    nn.Tanh(),
    nn.AvgPool2d(2, stride=1),
    nn.Flatten(),
    nn.Linear(8, 5),
    nn.LeakyReLU(),
    nn.BatchNorm1d(5),
    nn.Linear(5, 3),
)
for layer in model:
    if isinstance(layer, nn.Conv2d | nn.Linear):
        waves = np.sin(np.arange(layer.weight.numel()) ** 2 + 1) / 2
        layer.weight.data = torch.tensor(waves).reshape(layer.weight.shape)
        layer.bias.data.zero_()
inputs = torch.tensor(np.sin(np.arange(20 * 126) ** 2 / 7)).reshape(20, 2, 7, 9)
classes = torch.arange(20) % 3
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for _ in range(4):
    total = 0.0
    for rows in torch.arange(20).split(8):
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(model(inputs[rows]), classes[rows])
        loss.backward()
        optimizer.step()
        total += loss.item() * len(rows)
    print(total)
print(model.eval()(inputs[:1]).softmax(1).tolist(), torch.__version__)
