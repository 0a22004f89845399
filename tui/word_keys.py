"""Alt keys that people edit with by habit. Any other Esc before a key counts as two keys."""

# A whole packet, and the keys that Matinee has for it: a word back, a word on, and erase a word.
WORD_KEYS = {"\x1bb": "\x1b[1;5D", "\x1bf": "\x1b[1;5C", "\x1b\x7f": "\x17"}
