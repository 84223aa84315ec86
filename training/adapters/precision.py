import torch


def fastest_precision() -> torch.autocast:
    """Sixteen-bit products are several times as fast on processors that have them, and slower on the others."""
    return torch.autocast("cpu", dtype=torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
