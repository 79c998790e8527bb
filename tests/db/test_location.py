"""What people type after --db, and the file that it means."""

import pytest

from db.errors import UnusableError
from db.location import locate


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("clears.db", "clears.db"),
        (" ./a/../clears.db\n", "clears.db"),
        ("sqlite://clears.db", "clears.db"),
        ("SQLite://our clears/é #1.db", "our clears/é #1.db"),
        ("sqlite://our%20clears.db", "our clears.db"),
        ("100%20?.db", "100%20?.db"),
        ("ann@club/clears.db", "ann@club/clears.db"),
        ("~/clears.db", "me/clears.db"),
        ("sqlite://~/clears.db", "me/clears.db"),
        ("sqlite://{here}/clears.db", "clears.db"),
        ("sqlite:///{here}/clears.db", "clears.db"),
    ],
)
def test_a_path_means_what_it_seems_to(typed, meant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    assert locate(typed.format(here=tmp_path)) == tmp_path / meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "needs a file name"),
        ("sqlite://", "needs a file name"),
        ("sqlite://:memory:", "needs a file name"),
        ("saves/", "needs a file name"),
        ("sqlite:clears.db", "malformed"),
        ("://clears.db", "malformed"),
        ("sqlite://clears.db?key=hunter2", "no ?options"),
        ("sqlite://a%00b", "leads nowhere"),
        ("~nobody-by-this-name/clears.db", "leads nowhere"),
        ("mysql://ann:hunter2@127.0.0.1/clears", "mysql:// databases are not supported"),
        ("postgres://ann:hunter2@127.0.0.1", "malformed"),
        ("postgres://ann:hunter2#1@127.0.0.1/clears", "malformed"),
        ("postgres://ann:1/hunter2?@127.0.0.1/clears", "malformed"),
        ("postgres://ann:hunter2@127.0.0.1:port/clears", "malformed"),
        ("postgres:/ann:hunter2@127.0.0.1/clears", "no user or password"),
        ("postgres//ann:hunter2@127.0.0.1/clears", "no user or password"),
        ("sqlite://ann:hunter2@127.0.0.1/clears", "no user or password"),
        ("a:hunter2@127.0.0.1/clears", "no user or password"),
        ("host=127.0.0.1 password=hunter2", "no user or password"),
    ],
)
def test_anything_else_is_refused_and_no_password_is_repeated(typed, cause):
    with pytest.raises(UnusableError) as refused:
        locate(typed)
    assert cause in str(refused.value)
    assert "hunter2" not in str(refused.value)


def test_a_server_is_shown_without_its_password():
    server = locate(" PostgreSQL://ann:hunter2@db.example:5433/clears?ssl=true\n")
    assert server.url == "postgres://ann:hunter2@db.example:5433/clears?ssl=true"
    assert str(server) == "postgres://db.example:5433/clears"
    assert "hunter2" not in repr(server)
