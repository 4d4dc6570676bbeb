"""Typed text, files and Python objects as tables, and tables as samples.

file ─ grids, workbooks ─▶ Grid ─ layout ─▶ Layout ─ sources ─▶ Table ─ samples ─▶ Samples
"""
