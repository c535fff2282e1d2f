"""The Django project: everything between a browser and `rules`."""
