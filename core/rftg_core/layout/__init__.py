"""Which layouts a roll can reach, and by which powers."""

from rftg_core.layout.routing import ACTIVATOR, Spot
from rftg_core.layout.solver import (
    DICTATE,
    Shift,
    check_layout,
    dictate_reach,
    explain_layout,
    reassign_powers,
    targets,
)

__all__ = [
    "ACTIVATOR",
    "DICTATE",
    "Shift",
    "Spot",
    "check_layout",
    "dictate_reach",
    "explain_layout",
    "reassign_powers",
    "targets",
]
