"""A real `souboj table` in a process of its own, and a browser's tab on it."""

import json
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import expect

from tests.web.forking import CAN_FORK, Forked

PATIENCE_MS = 20_000
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}


class Server:
    program = ("-m", "souboj")

    def __init__(self, folder, *arguments, **popen):
        self.folder, self.arguments, self.popen, self.port = folder, arguments, popen, 0
        self.clients = ExitStack()
        self.start()

    def start(self):
        """Again on the same port, so that open pages can find it."""
        options = ["--no-browser", "--json", "--data", self.folder, "--port", self.port]
        arguments = ["table", *map(str, [*self.arguments, *options])]
        if CAN_FORK and self.program == Server.program and not self.popen:
            self.process = Forked(arguments)
        else:
            command = [sys.executable, *self.program, *arguments]
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, **self.popen)
        self.told = json.loads(self.process.stdout.readline())
        self.port = urlsplit(self.told["url"]).port
        self.root, self.api = f"http://127.0.0.1:{self.port}", self.told["api"]
        self.player_url = f"{self.root}/play?token={self.told['player_token']}"
        if "--public-url" in arguments:
            self.player_url = self.told["player_urls"][0]
        self.gm = self.client(self.told["gm_token"])

    def client(self, token=None, root=None):
        headers = {"authorization": f"Bearer {token}"} if token else {}
        client = httpx.Client(
            base_url=root or self.root,
            headers=headers,
            cookies={"souboj_lang": "en"},
            trust_env=False,
            verify=False,  # spares loading certificates, none of which would vouch for a test's own
            timeout=30,
        )
        return self.clients.enter_context(closing(client))

    def player(self, seat="one", root=None):
        return self.client(f"{self.told['player_token']}.{seat}", root)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.clients.close()

    @property
    def faults(self):
        log = self.folder / "faults.log"
        return log.read_text(encoding="utf-8") if log.exists() else ""

    @property
    def state(self):
        return self.gm.get(self.api).json()

    def __getitem__(self, name):
        return self.state["fighters"][name]

    def entries(self):
        """The library as it is stored, by name."""
        with closing(sqlite3.connect(self.folder / "souboj.sqlite3")) as database:
            rows = database.execute(
                "SELECT id, kind, data FROM library WHERE kind != 'state'"
            ).fetchall()
        stored = ({"id": key, "kind": kind, "data": json.loads(data)} for key, kind, data in rows)
        return {entry["data"]["name"]: entry for entry in stored}

    def nows(self):
        """Each character's present state as it is stored, by name."""
        with closing(sqlite3.connect(self.folder / "souboj.sqlite3")) as database:
            rows = database.execute("SELECT data FROM library WHERE kind = 'state'").fetchall()
        return {state["name"]: state["now"] for state in (json.loads(data) for (data,) in rows)}

    def send(self, text, client=None, **body):
        body = {"text": text, "version": self.state["version"], **body}
        return (client or self.gm).post(f"{self.api}/commands", json=body)

    def do(self, *commands):
        for text in commands:
            answer = self.send(text)
            assert answer.status_code == 200, answer.text
        return answer.json()


_DICE = """[...document.querySelectorAll(".throw")].map((one) => [
  one.querySelector("input").labels[0]?.textContent ?? one.querySelector("input").ariaLabel,
  [...one.querySelectorAll(".faces i")].map((box) => box.textContent || ".").join(" "),
])"""
_COUNTING = """
for (const kind of ["keydown", "pointerdown"]) {
  const count = () => (sessionStorage.inputs = 1 + Number(sessionStorage.inputs ?? 0));
  addEventListener(kind, (event) => event.isTrusted && count(), true);
}
"""


class Tab:
    """After each action it waits until the page has settled."""

    def __init__(self, page):
        self.page = page
        self.questions = []
        self.faults = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_blocked_content)
        page.on("dialog", self._accept)
        page.add_init_script(_COUNTING)

    @property
    def inputs(self):
        """The keys and clicks that the page itself has seen."""
        return int(self.page.evaluate("sessionStorage.inputs ?? 0"))

    def _accept(self, dialog):
        self.questions.append(dialog.message)
        dialog.accept()

    def _note_blocked_content(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def visit(self, url):
        self.page.goto(url)
        return self

    def settle(self):
        self.page.wait_for_load_state()
        self.page.locator(".htmx-request, [aria-busy=true]").first.wait_for(state="detached")
        return self

    def press(self, *inputs):
        """Each is a key, a whole number or a line of text."""
        for given in map(str, inputs):
            is_key = given in ("Enter", "Escape", "Tab", "Backspace") or given.startswith("Arrow")
            (self.page.keyboard.press if is_key else self.page.keyboard.type)(given)
            self.settle()
        return self

    def czech(self, keys):
        """As a Czech keyboard sends them without Shift, where ě is the key of 2."""
        tools = self.page.context.new_cdp_session(self.page)
        for key in keys:
            index = "é+ěščřžýáí".find(key)
            code = {"code": f"Digit{index}"} if index >= 0 else {}
            tools.send(
                "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "text": key, **code}
            )
            self.settle()
        return self

    def refusal(self, field):
        """What is said of that field, which must be in sight and right beside it."""
        blamed = self.page.locator(f'[name="{field}"][aria-invalid]').bounding_box()
        said = self.page.locator("#alert .problem").bounding_box()
        gaps = (
            said["y"] - blamed["y"] - blamed["height"],
            blamed["y"] - said["y"] - said["height"],
        )
        assert 0 <= max(gaps) < 30
        assert 0 <= said["y"] <= self.page.viewport_size["height"] - said["height"]
        return self.text("#alert")

    def dice(self):
        """Each control's caption, with its boxes; an empty box is a dot."""
        return dict(self.page.evaluate(_DICE))

    def click(self, name, role="button", within=None):
        area = self.page.locator(within) if within else self.page
        area.get_by_role(role, name=name).first.click()
        return self.settle()

    def follow(self, name, role="button", within=None):
        """Click what leads to another page."""
        with self.page.expect_navigation():
            self.click(name, role, within)
        return self

    def select(self, fighter):
        self.page.locator(f"#order [data-name={json.dumps(fighter, ensure_ascii=False)}]").click()
        return self.settle()

    def fill(self, within="body", **values):
        """By the fields' names."""
        for name, value in values.items():
            field = self.page.locator(f'{within} [name="{name}"]:not([type=hidden])').first
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(str(value))
            else:
                field.fill(str(value))
            self.settle()
        return self

    def text(self, selector="body"):
        return " ".join(self.page.locator(selector).inner_text().split())

    def sees(self, text, within="body"):
        area = expect(self.page.locator(within).filter(visible=True))
        area.to_contain_text([text], use_inner_text=True, timeout=PATIENCE_MS)
        return self.settle()
