"""A blow or a shot, and the defense against it."""
