from django.apps import AppConfig


class CatalogStoreConfig(AppConfig):
    name = "calculator.catalog_store"
    # Databases and backups know the table and its migrations by this name.
    label = "catalog"
