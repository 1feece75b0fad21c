"""A map to print, as SVG."""
