"""From a design, a character or a typed-in foe to the sheet it fights with."""
