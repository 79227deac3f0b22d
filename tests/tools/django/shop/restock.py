"""Writes as an application does: each transaction reads before it writes."""

import time

from django.db import OperationalError

from shop.models import Product


def restock(writes: int) -> None:
    """Prints how many of the writes failed."""
    errors = 0
    for number in range(writes):
        try:
            Product.objects.update_or_create(id=number % 10, defaults={"stock": number})
        except OperationalError:
            errors += 1
        # The pause spreads the writes over many of a worker's polls.
        time.sleep(0.002)
    print(f"{errors} errors")
