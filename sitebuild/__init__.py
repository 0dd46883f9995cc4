"""Runs the tutorials' scripts and turns their results into pages and notebooks."""
