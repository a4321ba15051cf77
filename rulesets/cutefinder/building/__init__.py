"""From a design or a form to the sheet that fights."""
