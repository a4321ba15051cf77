"""Pages and files that span the apps: the front page, the demo, a campaign's page and its archive."""
