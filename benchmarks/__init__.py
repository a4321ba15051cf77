"""Speed and faults, measured on real servers. The live tests use the same servers."""
