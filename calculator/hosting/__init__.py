"""Running a server: its settings, its proxy, backups and the operator's commands. See docs/hosting.md."""
