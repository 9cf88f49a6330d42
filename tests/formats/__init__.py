"""Data folders that releases wrote, which every later version must open. Never change one: add another."""

from pathlib import Path

FORMAT_1 = Path(__file__).with_name("format-1")
