"""From replies to figures. Nothing here needs an extra."""
