"""The map: `zoom` is its geometry, `tiles` the ground, `marks` what stands on it."""
