from django.db import models


class LoadedEntry(models.Model):
    """A monster or species from an operator's file. It stands in for a built-in one with the same key."""

    kind = models.CharField(max_length=20)
    key = models.TextField()
    # Folded for searching, parted by |.
    names = models.TextField()
    # JSON as text: PostgreSQL's jsonb would reorder the stats.
    record = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_entry_per_key")]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
