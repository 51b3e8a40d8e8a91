"""The party between fights: how each member is now, and every change of that."""
