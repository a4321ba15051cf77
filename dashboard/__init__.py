"""Pages that span the apps: the front page, the demo and a campaign's home."""
