"""What people see. Screens turn a view into lines of Rich text, and keys into moves."""
