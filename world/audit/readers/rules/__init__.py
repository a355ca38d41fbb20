"""The instant drift reader: general English rules, applied to one seed's words."""

from .reader import RulesReader

__all__ = ["RulesReader"]
