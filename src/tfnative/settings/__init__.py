"""Options: their declarations, and the cascade that gives each a value."""
