"""Typed text, files and Python objects as tables, and tables as samples.

file ─ sources ─▶ Grid ─ layout ─▶ Layout ─ table ─▶ Table ─ samples ─▶ Samples
"""
