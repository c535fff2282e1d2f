import logging
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.db import connections
from waitress.server import create_server

from calculator.hosting.schema import migrate

# Room for a library import; every other route has a far lower limit of its own.
MAX_BODY_BYTES = 10 * 1024 * 1024


class Command(BaseCommand):
    help = "Serve the site, first creating or upgrading the database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
        parser.add_argument("--port", default=8000, type=int, help="default 8000; 0 takes any free port")

    def handle(self, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("The port must be from 0 to 65535.")
        migrate()
        connections.close_all()
        # Waitress warns of every request that has to wait for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            server: Any = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                ident="Critlab",
                threads=8,
                max_request_body_size=MAX_BODY_BYTES,
                # ProxyMiddleware judges these headers, under gunicorn too.
                clear_untrusted_proxy_headers=False,
            )
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {error}. Try another --host or --port."
            ) from None
        if settings.CRITLAB_BASE_URL.startswith("https:") and not settings.CRITLAB_TRUSTED_PROXIES:
            self.stderr.write(
                "Set CRITLAB_TRUSTED_PROXIES, or all visitors will share the proxy's write limit."
            )
        # A name such as localhost can stand for several addresses, each with a socket.
        for address, bound in getattr(server, "effective_listen", None) or [
            (server.effective_host, server.effective_port)
        ]:
            self.stdout.write(
                f"Critlab is at http://{f'[{address}]' if ':' in address else address}:{bound}/"
            )
        self.stdout.write(f"Its data folder is {settings.CRITLAB_DATA_DIR}. Ctrl+C stops it.")
        self.stdout.flush()
        server.run()
