"""The `encoder` reader: a fine-tuned inference model, on the CPU. docs/model-card.md describes it."""

from .base import DOWNLOAD_MB, download, is_downloaded
from .reader import EncoderReader

__all__ = ["DOWNLOAD_MB", "EncoderReader", "download", "is_downloaded"]
