"""Keeping a database's tables in step with the code."""

from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor


def is_behind(database: BaseDatabaseWrapper) -> bool:
    executor = MigrationExecutor(database)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate(database: BaseDatabaseWrapper | None = None) -> None:
    """Creates or upgrades the tables, unless a later version has been at them."""
    executor = MigrationExecutor(database or connections[DEFAULT_DB_ALIAS])
    loader = executor.loader
    unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys()
    if any(app in loader.migrated_apps for app, _ in unknown):
        raise CommandError("This data was written by a newer Critlab. Upgrade first; nothing was changed.")
    executor.migrate(loader.graph.leaf_nodes())
