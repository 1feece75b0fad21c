"""The umpire staff. `docs/architecture.md` describes its layers."""
