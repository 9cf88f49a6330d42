"""`--lan`, `--host`, `--url` and `--trust-names`. Whatever address the server names, the tests call it on loopback."""

import io
import json
import re
import shlex
import shutil
import subprocess
import sys
import time
from functools import partial
from ipaddress import ip_network
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
import segno

from deathroll.cli import make_parser
from deathroll.server import rate_limit
from deathroll.server.address import EVERY_INTERFACE, lan_addresses
from deathroll.server.server import LocalServer
from tests.support.client import ROOT, Client, target_of

SITE = "https://dice.example"
RECIPE = ROOT / "examples/hosting"


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.20"}

    def adapters():
        v6 = SimpleNamespace(ip=("fe80::1", 0, 1))
        return [SimpleNamespace(nice_name=name, ips=[v6, SimpleNamespace(ip=ip)]) for name, ip in found.items()]

    monkeypatch.setattr("ifaddr.get_adapters", adapters)
    return found


@pytest.fixture
def greeting(tmp_path, command, monkeypatch):
    """What `deathroll serve` prints, given these options."""
    monkeypatch.setattr(LocalServer, "keep_schedule", lambda server, stop: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return partial(command, "serve", "--port", 0, "--no-browser", "--data", tmp_path)


@pytest.fixture
def low_limits(monkeypatch):
    for prefix, count in (("/api/codes/", 2), ("/api/", 5), ("", 7)):
        monkeypatch.setitem(rate_limit.LIMITS, prefix, count)


def behind_proxy(server, host=SITE):
    return Client(host, port=urlsplit(server.address.direct_url).port)


def answered(client, path="/api/health", forwarded=lambda number: None):
    """How many of ten requests were let through."""
    headers = ({"X-Forwarded-For": value} if (value := forwarded(number)) else {} for number in range(10))
    return sum(client.send("GET", path, **each).status != 429 for each in headers)


def test_the_room_s_network_comes_before_a_container_s():
    assert lan_addresses() == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]


def test_lan_prints_the_address_and_its_qr_code(greeting):
    said = greeting("--lan")
    url = said.split()[4]
    assert re.fullmatch(r"http://192\.168\.1\.20:[0-9]+", url)
    segno.make(url, micro=False).terminal(code := io.StringIO(), compact=True)
    assert code.getvalue() in said
    assert "Sign-in: off" in said
    assert "another of this machine's: 169.254.3.4, 172.17.0.1" in said


def test_lan_without_a_network_says_so(greeting, interfaces):
    interfaces.clear()
    assert "on no network" in greeting("--lan")


def test_url_says_where_to_point_the_proxy(greeting):
    said = greeting("--url", "dice.example", "--trust-names")
    assert said.startswith(f"Deathroll is open at {SITE}\nProxy:   point it at http://127.0.0.1:")
    assert "can sign in as anybody" in said


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("dice.example", SITE),
        (" HTTPS://Dice.Example:443/ ", SITE),
        ("https://dice.example/#/", SITE),
        ("http://dice.example:8080", "http://dice.example:8080"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("http://[fd00::1]:80", "http://[fd00::1]"),
    ],
)
def test_a_url_is_taken_as_people_type_it(typed, url):
    assert make_parser().parse_args(["serve", "--url", typed]).url == url


def test_an_address_that_the_machine_lacks_gets_one_line(command, tmp_path):
    said = command("serve", "--host", "203.0.113.1", "--port", 0, "--data", tmp_path, status=1)
    assert "'203.0.113.1' is not an address of this machine" in said


@pytest.mark.parametrize(
    ("options", "sign_in"),
    [
        ({}, "stand_in"),
        ({"host": "localhost"}, "stand_in"),
        ({"host": EVERY_INTERFACE}, "off"),
        ({"url": SITE}, "off"),
        ({"host": EVERY_INTERFACE, "trust_names": True}, "stand_in"),
    ],
)
def test_typing_a_name_is_off_once_others_can_reach_it(options, sign_in):
    with LocalServer(None, **options) as server:
        client = Client(server.address.direct_url)
        assert client.post("/session")["sign_in"] == sign_in
        assert client.send("GET", "/fake-discord/oauth2/authorize").status == (404 if sign_in == "off" else 400)


@pytest.mark.parametrize("name", ["192.168.1.20", "10.1.2.3", "localhost", "laptop.local"])
def test_on_the_lan_a_phone_signs_in_and_plays_by_any_name_of_the_machine(name, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Laptop")
    with LocalServer(None, host=EVERY_INTERFACE, trust_names=True) as server:
        client = Client(url := server.url.replace("192.168.1.20", name))
        assert client.sign_in("Ann") == f"{url}/?sign_in=ok"
        assert client.send("POST", "/api/runs", '{"mode": "endless"}', Origin=url).status == 201
        assert client.send("POST", "/api/runs", '{"mode": "endless"}', Origin="http://other.example").status == 403
        assert client.send("GET", "/", Host="other.example").status == 403


@pytest.mark.parametrize("host", [SITE, "http://127.0.0.1:8000"])
def test_behind_a_proxy_everything_follows_the_url_whichever_host_it_sends(host):
    with LocalServer(None, url=SITE, trust_names=True) as server:
        client = behind_proxy(server, host)
        cookie = client.send("POST", "/api/session", Origin=SITE).headers["Set-Cookie"]
        assert cookie.startswith("__Host-deathroll-443=")
        assert cookie.endswith("; Secure")
        assert client.send("GET", "/api/auth/discord").headers["Location"].startswith(f"{SITE}/fake-discord/")
        assert client.sign_in("Ann") == f"{SITE}/?sign_in=ok"
        assert client.send("POST", "/api/runs", '{"mode": "endless"}', Origin=SITE).status == 201
        assert client.send("POST", "/api/runs", '{"mode": "endless"}', Origin="http://other.example").status == 403


def test_no_redirect_is_built_from_the_proxy_s_own_target():
    with LocalServer(None, url=SITE, trust_names=True) as server:
        for path in ("/fake-discord/style.css/", "/run", "/api/health/"):
            assert behind_proxy(server, "http://127.0.0.1:8000").send("GET", path).headers["Location"] is None


def test_discord_returns_to_the_url(fake_discord):
    with LocalServer(None, url=SITE, discord=fake_discord.app) as server:
        query = parse_qs(urlsplit(target_of(behind_proxy(server).send("GET", "/api/auth/discord"))).query)
    assert query["redirect_uri"] == [f"{SITE}/api/auth/discord/callback"]


@pytest.mark.usefixtures("low_limits")
class TestRateLimit:
    def test_there_is_none_while_only_this_machine_can_reach_it(self, client):
        assert answered(client) == 10

    def test_codes_the_api_and_files_each_have_their_own(self):
        with LocalServer(None, host=EVERY_INTERFACE) as server:
            client = Client(server.url)
            assert [answered(client, path) for path in ("/api/codes/ABCDEF", "/api/health", "/")] == [2, 5, 7]
            refused = client.send("GET", "/api/health")
        assert json.loads(refused.body)["code"] == "slow_down"
        assert 0 < int(refused.headers["Retry-After"]) <= 60

    @pytest.mark.parametrize("jump", [-3600, 3600])
    def test_a_minute_is_a_minute_whatever_the_machine_s_clock_does(self, monkeypatch, jump):
        wall, steady = time.time, [0]
        monkeypatch.setattr("chalicelib.per_minute.monotonic", lambda: steady[0])
        with LocalServer(None, host=EVERY_INTERFACE) as server:
            client = Client(server.url)
            assert answered(client) == 5
            monkeypatch.setattr(time, "time", lambda: wall() + jump)
            steady[0] = 45
            assert client.send("GET", "/api/health").headers["Retry-After"] == "15"
            steady[0] = 60
            assert answered(client) == 5

    @pytest.mark.parametrize(
        ("path", "headers", "said"),
        [
            ("/api/health", {"X-Forwarded-For": "192.0.2.7, unknown"}, ["gave 'unknown' as the last entry"]),
            ("/api/session", {}, ["gave no X-Forwarded-For"]),
            ("/api/session", {"X-Forwarded-For": "192.0.2.7:5000"}, []),
            ("/api/health", {}, []),
        ],
    )
    def test_the_owner_is_told_once_when_players_share_a_limit(self, caplog, path, headers, said):
        with LocalServer(None, url=SITE) as server:
            for _ in range(2):
                behind_proxy(server).send("POST", path, **headers)
        warnings = [each.getMessage() for each in caplog.records if each.name == rate_limit.__name__]
        assert all(words in warning for words, warning in zip(said, warnings, strict=True))

    @pytest.mark.parametrize(
        "options",
        [{"host": EVERY_INTERFACE}, {"url": SITE, "proxies": ()}, {"url": SITE, "proxies": [ip_network("10.0.0.2")]}],
    )
    def test_only_the_proxy_is_believed(self, options):
        with LocalServer(None, **options) as server:
            assert answered(Client(server.address.direct_url), forwarded="203.0.113.{}".format) == 5

    @pytest.mark.parametrize(
        ("header", "count"),
        [
            ("203.0.113.{}", 10),
            ("2001:db8:{}::1", 10),
            ("203.0.113.{}:5000", 10),
            ("[2001:db8:{}::1]:5000", 10),
            ("203.0.113.7:500{}", 5),
            ("[2001:db8::{0}]:500{0}", 5),
            ("::ffff:203.0.113.{}", 10),
            ("203.0.113.{}, 198.51.100.7", 5),
            ("203.0.113.{}, 127.0.0.1", 5),
            ("2001:db8::{}", 5),
            ("nonsense {}", 5),
        ],
    )
    def test_the_client_is_the_last_address_that_the_proxy_gives(self, header, count):
        with LocalServer(None, url=SITE) as server:
            assert answered(behind_proxy(server), forwarded=header.format) == count


def test_the_unit_and_the_image_run_commands_that_exist():
    unit = re.search(r"^ExecStart=\S+ (.*)", (RECIPE / "deathroll.service").read_text(), re.MULTILINE)[1]
    image = re.search(r"^ENTRYPOINT (.*)", (RECIPE / "Dockerfile").read_text(), re.MULTILINE)[1]
    assert make_parser().parse_args(shlex.split(unit)).url == "https://dice.example.com"
    assert make_parser().parse_args(json.loads(image)[1:]).host == EVERY_INTERFACE


def test_the_image_copies_all_that_the_package_is_built_from(tmp_path):
    for line in re.findall(r"^COPY (.*)", (RECIPE / "Dockerfile").read_text(), re.MULTILINE):
        *sources, target = line.split()
        (folder := tmp_path / target.lstrip("/")).mkdir(parents=True)
        for source in map(ROOT.joinpath, sources):
            shutil.copytree(source, folder, dirs_exist_ok=True) if source.is_dir() else shutil.copy(source, folder)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=tmp_path / "src", check=True)
