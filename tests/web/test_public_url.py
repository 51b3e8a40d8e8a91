"""The public address as it is typed, and as the table then answers to it."""

import json

import pytest

from souboj.cli.main import main
from souboj.errors import InputError
from souboj.web.public_url import read_public_url
from tests.helpers import hero, orc

PUBLIC = "https://table.invalid"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Table.Example.ORG/ ", "https://table.example.org"),
        ("https://example.org:443", "https://example.org"),
        ("http://example.org:80/", "http://example.org"),
        ("http://example.org:443", "http://example.org:443"),
        ("https://example.org.:08443", "https://example.org:8443"),
        ("https://my_table.example.org:", "https://my_table.example.org"),
        ("https://HÁČKYČÁRKY.cz", "https://xn--hkyrky-ptac70bc.cz"),
        ("https://faß.example", "https://xn--fa-hia.example"),  # the old standard made it “fass”
        ("http://192.0.2.7:8080", "http://192.0.2.7:8080"),
        ("https://[2001:DB8:0:0::1]", "https://[2001:db8::1]"),
        ("https://[2001:db8::1]:8443/", "https://[2001:db8::1]:8443"),
    ],
)
def test_it_is_spelled_as_a_browser_spells_it(typed, origin):
    assert read_public_url(typed).origin == origin


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "as in https://table.example.org"),
        ("stul.example:8443/", "as in https://stul.example:8443"),
        ("tcp://stul.example", "as in https://stul.example"),
        ("https://stul.example/souboj/", "Leave out “/souboj/”: https://stul.example"),
        ("https://stul.example?a=1", "Leave out “?a=1”"),
        ("https://stul.example/#top", "Leave out “/#top”"),
        ("https://me:secret@stul.example", "name and password"),
        *((f"https://stul.example:{port}", "is not a port") for port in (0, 65536, "x", "²", -1)),
        *(
            (f"https://{name}", "is not the name of a site")
            for name in ("", "a b", "*.example", "a..b", "a\nb", "a\\b", '"><b', "[::1", "[x]")
        ),
        *(
            (f"https://{name}", "is not the name of a site")
            for name in ("192.0.2", "192.0.2.256", "0x7f", "a" * 64, "č" * 5_000, "\ud800")
        ),
    ],
    ids=lambda text: ascii(text[:40]),
)
def test_a_bad_one_is_refused_with_its_cause(typed, said):
    with pytest.raises(InputError) as refusal:
        read_public_url(typed)
    assert said in str(refusal.value)


def test_the_flag_names_itself_and_nothing_is_started(tmp_path, capsys):
    flags = ["--public-url", "stul.example", "--data", str(tmp_path / "data"), "--port", "0"]
    assert main(["table", *flags, "--json", "--no-browser", "--lang", "en"]) != 0
    assert json.loads(capsys.readouterr().out)["error"].startswith("--public-url: The address")
    assert not (tmp_path / "data").exists()


@pytest.fixture
def server(serve):
    return serve(hero(), orc(), flags=["--public-url", "HTTPS://Table.Invalid:443/"])


def test_the_players_link_leads_there(server):
    assert server.told["player_urls"] == [f"{PUBLIC}/play?token={server.told['player_token']}"]
    assert server.told["url"].startswith(server.root)


def test_that_host_is_accepted_and_no_other(server):
    def status(host):
        headers = {"host": host, "x-forwarded-host": "table.invalid"}
        return server.gm.get(server.api, headers=headers).status_code

    assert set(map(status, ["table.invalid", "TABLE.invalid:443"])) == {200}
    others = ["table.invalid:8443", "a.table.invalid", "table.invalid.other.invalid", "[", ""]
    assert set(map(status, others)) == {400}


def test_that_origin_is_accepted_and_no_other(server):
    def status(origin, host="table.invalid"):
        headers = {"host": host, "origin": origin}
        return server.gm.get(server.api, headers=headers).status_code

    assert status(PUBLIC) == status(PUBLIC, f"127.0.0.1:{server.port}") == 200
    others = ["http://table.invalid", f"{PUBLIC}:8443", f"{PUBLIC}.invalid", server.root, "null"]
    assert set(map(status, others)) == {403}


@pytest.mark.parametrize(("public", "is_secure"), [(PUBLIC, True), ("http://table.invalid", False)])
def test_cookies_are_secure_only_under_https(serve, public, is_secure):
    server = serve(flags=["--public-url", public])
    link = f"/?token={server.told['gm_token']}&lang=cs"

    def secure(**headers):
        cookies = server.client().get(link, headers=headers).headers.get_list("set-cookie")
        return ["; Secure" in cookie for cookie in cookies]

    assert secure(host="table.invalid") == secure(via="1.1 proxy") == [is_secure] * 2
    assert secure() == [False] * 2


def test_a_typed_address_outlasts_a_crash_and_a_flag_does_not(server):
    server.kill()
    server.arguments = ()
    server.start()
    assert server.told["player_urls"] == []
    server.gm.post("/share/afar", data={"public_url": PUBLIC})
    server.kill()
    server.start()
    assert server.told["player_urls"][0].startswith(PUBLIC)
    server.gm.post("/share/afar", data={"stop": ""})
    server.kill()
    server.start()
    assert server.told["player_urls"] == []
    assert f'value="{PUBLIC}"' in server.gm.get("/share").text
