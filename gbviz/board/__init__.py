"""What every page is made of: settings, fits, tabs, and the board that a host sends on."""
