"""Settings, all from the environment. docs/hosting.md lists them."""

import os
from pathlib import Path

from csp.constants import NONE, SELF
from jinja2 import ChainableUndefined

from calculator.hosting import environment

# The engine's matrices are small: threads of numpy's own would only compete with the server's.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

CRITLAB_DATA_DIR = environment.data_dir()
CRITLAB_BASE_URL = environment.base_url()
CRITLAB_WRITES_PER_MINUTE = environment.writes_per_minute()
CRITLAB_WRITE_PASSWORD = environment.write_password()
CRITLAB_STORAGE_MB = environment.storage_mb()
CRITLAB_TRUSTED_PROXIES = environment.trusted_proxies()

SECRET_KEY = environment.secret_key(CRITLAB_DATA_DIR)
DEBUG = environment.debug()
ALLOWED_HOSTS = environment.allowed_hosts(CRITLAB_BASE_URL)
CSRF_TRUSTED_ORIGINS = [CRITLAB_BASE_URL] if CRITLAB_BASE_URL else []

# Only a trusted proxy can tell us that a request came over TLS.
if CRITLAB_BASE_URL.startswith("https://") and CRITLAB_TRUSTED_PROXIES:
    SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = CRITLAB_BASE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # `preload` needs a year, and is hard to undo: that is the operator's choice, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

DATABASES = {"default": environment.database(CRITLAB_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Files, so that all workers share it. When it is full, a random third is dropped.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": CRITLAB_DATA_DIR / "cache",
        "TIMEOUT": 7 * 24 * 3600,
        "OPTIONS": {"MAX_ENTRIES": 1000},
    }
}

INSTALLED_APPS = [
    "django.contrib.staticfiles",
    "django_htmx",
    "calculator",
    "calculator.catalog_store",
    "calculator.hosting",
    "calculator.library",
    "calculator.wiki",
]
MIDDLEWARE = [
    "calculator.hosting.proxy.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "calculator.compression.CompressionMiddleware",
    # Compression weakens the ETags of static files, which WhiteNoise then no longer recognises.
    "calculator.compression.ConditionalMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "calculator.language.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "calculator.faults.DatabaseFaultMiddleware",
    "calculator.hosting.health.DamageMiddleware",
    "calculator.hosting.heavy.HeavyWorkMiddleware",
]
ROOT_URLCONF = "calculator.urls"
WSGI_APPLICATION = "calculator.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "environment": "calculator.templating.environment",
            "context_processors": ["calculator.site.navigation"],
            "undefined": ChainableUndefined,
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Served from where they are installed, so that there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4000
CSRF_FAILURE_VIEW = "calculator.faults.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "connect-src": [SELF],
        "frame-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["stderr"], "level": "ERROR"}},
}
