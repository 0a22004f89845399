"""The editor and the fields that forms are made of. `themes/fields.tcss` styles them."""
