"""The files that people write and read: sheets, scenarios, settings and exports."""
