"""Accounts, campaigns, members, invites and characters, and what live pages share."""
