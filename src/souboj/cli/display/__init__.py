"""How logs, sheets, maps, charts and import previews are laid out in a terminal."""
