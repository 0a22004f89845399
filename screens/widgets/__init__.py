"""Parts that screens are drawn and typed with."""
