"""A pulp cover as SVG. The same title and Themes always give the same one."""
