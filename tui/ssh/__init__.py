"""Hosting tables over SSH. Each guest has a window in this process, painted straight to their channel."""
