"""Runs and studies as files for other people and programs."""
