from concurrent.futures import ThreadPoolExecutor

from django.utils import translation

from calculator.translating import get_language, gettext, gettext_lazy, override


def test_a_text_follows_the_language_there_and_back():
    lazy = gettext_lazy("Save")
    with override("ru"):
        with override("en"):
            assert (gettext("Save"), str(lazy)) == ("Save", "Save")
        assert (gettext("Save"), str(lazy)) == ("Сохранить", "Сохранить")


def test_outside_a_request_djangos_language_holds():
    with translation.override("ru"):
        assert gettext("Save") == "Сохранить"


def test_a_request_leaves_no_language_behind(client):
    client.get("/dice/?lang=ru")
    with translation.override("en"):
        assert gettext("Save") == "Save"


def test_another_thread_keeps_its_own_language():
    with override("ru"), ThreadPoolExecutor() as threads:
        assert threads.submit(get_language).result() == "en"
