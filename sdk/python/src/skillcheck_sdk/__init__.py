"""Turn typed Python functions into a provider that skillcheck packs can call."""

from ._facts import Event, Gap, Item, Metrics, Skill, Trace
from ._function import Error
from ._provider import Provider

__all__ = ["Error", "Event", "Gap", "Item", "Metrics", "Provider", "Skill", "Trace"]
