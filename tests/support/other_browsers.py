"""The machine's own Firefox and WebKit. Playwright drives only its own builds of them, so these
are spoken to in the W3C's protocols: WebDriver BiDi for Firefox, and WebDriver for WebKit."""

import asyncio
import json
import os
import shutil
import socket
import time
from contextlib import asynccontextmanager
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from websockets.asyncio.client import connect

ENTER = "\ue007"
_PATIENCE = 60


class Page:
    """What the two have in common. Each has `open`, `run`, `perform`, `resize` and `picture`."""

    async def until(self, script):
        """The first true value of a JavaScript expression."""
        end = time.monotonic() + _PATIENCE
        while not (value := json.loads(await self.run(f"JSON.stringify(({script}) ?? null)"))):
            assert time.monotonic() < end, f"{script}\n{await self.run('document.body.innerText')}"
            await asyncio.sleep(0.1)
        return value

    async def shows(self, selector, text):
        await self.until(_first(selector, text) + " && true")

    async def click(self, selector, text=""):
        box = await self.until(f"{_first(selector, text)}?.getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    async def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        await self.perform([{"type": "key", "id": "keys", "actions": steps}])


def _first(selector, text):
    found = f"[...document.querySelectorAll({json.dumps(selector)})]"
    return f"{found}.find((x) => x.getClientRects().length && x.textContent.includes({text!r}))"


class Firefox(Page):
    def __init__(self, link):
        self._link, self._ids, self._context = link, count(1), None

    async def ask(self, method, **params):
        number = next(self._ids)
        await self._link.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(await self._link.recv())).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    async def open(self, url):
        self._context = (await self.ask("browsingContext.create", type="tab"))["context"]
        await self.ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    async def run(self, script):
        target = {"context": self._context}
        found = await self.ask(
            "script.evaluate", expression=script, target=target, awaitPromise=True
        )
        assert found["type"] == "success", found
        return found["result"].get("value")

    async def perform(self, actions):
        await self.ask("input.performActions", context=self._context, actions=actions)

    async def resize(self, width, height):
        size = {"width": width, "height": height}
        await self.ask("browsingContext.setViewport", context=self._context, viewport=size)

    async def picture(self):
        return (await self.ask("browsingContext.captureScreenshot", context=self._context))["data"]


class WebKit(Page):
    def __init__(self, address):
        self.address = address

    async def ask(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.address + path, data, method=method)

        def send():
            with build_opener(ProxyHandler({})).open(request, timeout=_PATIENCE) as reply:
                return json.load(reply)["value"]

        return await asyncio.to_thread(send)

    async def open(self, url):
        await self.ask("/url", {"url": url})

    async def run(self, script):
        return await self.ask("/execute/sync", {"script": f"return {script}", "args": []})

    async def perform(self, actions):
        await self.ask("/actions", {"actions": actions})

    async def resize(self, width, height):
        await self.ask("/window/rect", {"width": width, "height": height})

    async def picture(self):
        return await self.ask("/screenshot")


def _program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return pytest.skip(f"{names[0]} is not installed. .ci/run names the Debian packages.")


@asynccontextmanager
async def _running(*command, **options):
    quiet = {"stdout": asyncio.subprocess.DEVNULL, "stderr": asyncio.subprocess.DEVNULL}
    process = await asyncio.create_subprocess_exec(*map(str, command), **quiet | options)
    try:
        yield process
    finally:
        process.terminate()
        await process.wait()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def _listening(port):
    for _ in range(_PATIENCE * 10):
        with socket.socket() as trial:
            if trial.connect_ex(("127.0.0.1", port)) == 0:
                return
        await asyncio.sleep(0.1)
    raise TimeoutError(port)


@asynccontextmanager
async def firefox(folder):
    program, port = _program("firefox-esr", "firefox"), _free_port()
    command = program, "--headless", "--profile", folder, "--remote-debugging-port", port
    async with _running(*command, env=os.environ | {"HOME": str(folder)}):
        await _listening(port)
        async with connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None) as link:
            page = Firefox(link)
            await page.ask("session.new", capabilities={})
            yield page


@asynccontextmanager
async def webkit(folder):
    driver, port = _program("WebKitWebDriver"), _free_port()
    screen = _program("Xvfb"), "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, "1400x1000x24"
    async with _running(*screen, stdout=asyncio.subprocess.PIPE) as xvfb:
        display = f":{int(await xvfb.stdout.readline())}"
        environment = os.environ | {"DISPLAY": display, "HOME": str(folder)}
        async with _running(driver, f"--port={port}", env=environment):
            await _listening(port)
            page = WebKit(f"http://127.0.0.1:{port}/session")
            page.address += "/" + (await page.ask("", {"capabilities": {}}))["sessionId"]
            try:
                yield page
            finally:
                await page.ask("", method="DELETE")
