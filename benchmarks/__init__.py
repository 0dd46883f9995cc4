"""Measurements of the snippets and the site: run one with `python -m`."""
