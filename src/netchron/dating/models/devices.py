"""Check the name of the device on which torch computes."""

import re

import torch

from netchron.core.errors import InputError


def find_device(name: str) -> torch.device:
    if not re.fullmatch(r"cpu|cuda(:(0|[1-9]\d?))?", name):
        raise InputError(f"there is no device {name!r}; use cpu, cuda or cuda:N")
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise InputError(f"torch {torch.__version__} finds no device {name} here; use cpu")
    return device
