from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from calculator.hosting import environment
from calculator.hosting.proxy import ProxyMiddleware

READERS = {
    "CRITLAB_BASE_URL": lambda folder: environment.base_url(),
    "CRITLAB_ALLOWED_HOSTS": lambda folder: environment.allowed_hosts(""),
    "CRITLAB_TRUSTED_PROXIES": lambda folder: environment.trusted_proxies(),
    "CRITLAB_WRITES_PER_MINUTE": lambda folder: environment.writes_per_minute(),
    "CRITLAB_DEBUG": lambda folder: environment.debug(),
    "CRITLAB_DATA_DIR": lambda folder: environment.data_dir(),
    "DATABASE_URL": environment.database,
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CRITLAB_BASE_URL", "critlab.example.org"),
        ("CRITLAB_BASE_URL", "https://example.org/critlab"),
        ("CRITLAB_BASE_URL", "ftp://example.org"),
        ("CRITLAB_ALLOWED_HOSTS", "https://example.org"),
        ("CRITLAB_ALLOWED_HOSTS", "example.org:8000"),
        ("CRITLAB_TRUSTED_PROXIES", "127.0.0.1, nginx"),
        ("CRITLAB_WRITES_PER_MINUTE", "-1"),
        ("CRITLAB_WRITES_PER_MINUTE", "1.5"),
        ("CRITLAB_DEBUG", "perhaps"),
        ("CRITLAB_DATA_DIR", __file__),
        ("DATABASE_URL", "mysql://critlab:hunter2@localhost/critlab"),
        ("DATABASE_URL", "postgres://critlab:hunter2/#@localhost/critlab"),
        ("DATABASE_URL", "postgres://critlab:hunter2@localhost"),
        ("DATABASE_URL", "critlab"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_no_password_is_shown(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as refusal:
        READERS[name](tmp_path)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("CRITLAB_BASE_URL", " HTTPS://Critlab.Example.org:8443/ ", "https://critlab.example.org:8443"),
        ("CRITLAB_ALLOWED_HOSTS", "", ["*"]),
        (
            "CRITLAB_ALLOWED_HOSTS",
            "A.example, .b.example",
            ["a.example", ".b.example", "localhost", "127.0.0.1", "[::1]"],
        ),
        ("CRITLAB_TRUSTED_PROXIES", "10.0.0.0/8,::1", ["10.0.0.0/8", "::1"]),
        ("CRITLAB_WRITES_PER_MINUTE", "", 120),
        ("CRITLAB_WRITES_PER_MINUTE", "0", 0),
        ("CRITLAB_DEBUG", "True", True),
        ("CRITLAB_DEBUG", "", False),
    ],
)
def test_values_are_read_as_typed(monkeypatch, tmp_path, name, value, expected):
    monkeypatch.setenv(name, value)
    assert READERS[name](tmp_path) == expected


def test_workers_starting_together_agree_on_one_secret(monkeypatch, tmp_path):
    monkeypatch.delenv("CRITLAB_SECRET_KEY", raising=False)
    with ThreadPoolExecutor(8) as pool:
        (secret,) = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert len(secret) >= 50
    assert [file.name for file in tmp_path.iterdir()] == ["secret"]


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "secure"),
    [
        ("192.0.2.9", "192.0.2.1", "192.0.2.9", False),
        ("10.0.0.1", "192.0.2.1", "192.0.2.1", True),
        ("::ffff:10.0.0.1", "2001:db8::1", "2001:db8::1", True),
        ("10.0.0.1", "192.0.2.7, 192.0.2.1, 10.0.0.2", "192.0.2.1", True),
        ("10.0.0.1", "192.0.2.7, unknown", "10.0.0.1", True),
        ("10.0.0.1", "", "10.0.0.1", True),
    ],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(settings, rf, peer, forwarded, client, secure):
    settings.CRITLAB_TRUSTED_PROXIES = ["10.0.0.0/8"]
    request = rf.get(
        "/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
    )
    seen = ProxyMiddleware(lambda request: (request.META["REMOTE_ADDR"], request.is_secure()))(request)
    assert seen == (client, secure)
