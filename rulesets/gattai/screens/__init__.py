"""All that reaches a template."""
