"""The interval for a share, and its wording."""

import math
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(wins: float, deals: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    if deals == 0:
        return 0.0, 1.0
    centre = wins + Z_95**2 / 2
    reach = Z_95 * math.sqrt(wins * (deals - wins) / deals + Z_95**2 / 4)
    low, high = ((centre + sign * reach) / (deals + Z_95**2) for sign in (-1, 1))
    return (low if wins > 0 else 0.0), (high if wins < deals else 1.0)


def percent_range(interval: tuple[float, float]) -> str:
    """Rounded outwards, with as many digits as the width deserves."""
    low, high = interval
    digits = 1 if high - low > 0.02 else 2 if high - low > 0.004 else 3 if high - low > 1e-4 else 4
    scale = 10**digits
    low, high = math.floor(100 * low * scale) / scale, math.ceil(100 * high * scale) / scale
    return f"{low:.{digits}f}% to {high:.{digits}f}%"
