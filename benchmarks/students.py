"""Visitors who speak Streamlit's protocol, without the cost of a browser."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http.client import HTTPConnection
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.browser.driving import Server


class Student:
    def __init__(self, server: Server, socket: Any, seed: int) -> None:
        self.server, self.socket, self.random = server, socket, random.Random(seed)
        self.page = self.session_id = self.uploader_id = self.asker_id = ""
        self.widgets: list[tuple[str, Any]] = []
        self.tabs: list[str] = []
        self.errors = 0

    async def open(self, page: str) -> float:
        self.page = page
        seconds = await self._rerun(BackMsg())
        if self.asker_id:  # a new session asks the browser tab who it is
            message, hello = BackMsg(), {"event": "hello", "value": {"secret": None, "backup": None, "link": ""}}
            states = message.rerun_script.widget_states.widgets
            states.add(id=self.asker_id, json_value="{}")
            states.add(id=f"$$STREAMLIT_INTERNAL_KEY_{self.asker_id}__events", json_trigger_value=json.dumps([hello]))
            self.asker_id = ""
            seconds += await self._rerun(message)
        return seconds

    async def act(self) -> float:
        """Open a tab or an expander, flip a switch or move a slider, at random."""
        message = BackMsg()
        kind, widget = self.random.choice(self.widgets)
        state = message.rerun_script.widget_states.widgets.add(id=widget.id)
        if kind == "tabs":
            state.string_value = self.random.choice(self.tabs)
        elif kind == "slider":
            state.double_array_value.data.append(self.random.randint(int(widget.min), int(widget.max)))
        else:
            state.bool_value = self.random.random() < 0.5
        return await self._rerun(message)

    async def upload(self, content: bytes) -> None:
        await self.open("")
        message = BackMsg()
        message.file_urls_request.session_id = self.session_id
        message.file_urls_request.file_names.append("table.csv")
        await self.socket.send(message.SerializeToString())
        while not (answer := ForwardMsg.FromString(await self.socket.recv())).HasField("file_urls_response"):
            pass
        (urls,) = answer.file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, content)
        message = BackMsg()
        files = message.rerun_script.widget_states.widgets.add(id=self.uploader_id).file_uploader_state_value
        files.uploaded_file_info.add(name="table.csv", size=len(content), file_id=urls.file_id, file_urls=urls)
        await self._rerun(message)

    def _put(self, address: str, content: bytes) -> None:
        part = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="table.csv"\r\n\r\n'
        connection = HTTPConnection("127.0.0.1", self.server.port)
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        connection.request("PUT", address, part + content + b"\r\n--edge--\r\n", kind)
        assert connection.getresponse().status < 300
        connection.close()

    async def _rerun(self, message: BackMsg) -> float:
        """The time until the page is whole, past any progress bar."""
        message.rerun_script.page_name, message.rerun_script.context_info.url = self.page, self.server.url
        start = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self.socket.recv())
            if answer.HasField("new_session"):
                self.session_id, self.widgets, self.tabs = answer.new_session.initialize.session_id, [], []
            elif answer.HasField("delta"):
                self._notice(answer.delta.new_element, answer.delta.add_block)
            elif answer.HasField("script_finished") and answer.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return time.perf_counter() - start

    def _notice(self, element: Any, block: Any) -> None:
        kind = element.WhichOneof("type")
        # A refusal for want of memory counts as an error too.
        self.errors += kind == "exception" or (kind == "alert" and "memory" in element.alert.body)
        if block.HasField("tab_container"):
            self.widgets += [("tabs", block.tab_container)] * 3
        elif block.HasField("tab"):
            self.tabs.append(block.tab.label)
        elif block.expandable.id:
            self.widgets.append(("expander", block.expandable))
        elif kind == "bidi_component" and element.bidi_component.json.startswith('{"question"'):
            self.asker_id = element.bidi_component.id
        elif kind == "file_uploader":
            self.uploader_id = element.file_uploader.id
        elif kind == "checkbox" or (kind == "slider" and not element.slider.options):
            self.widgets.append((kind, getattr(element, kind)))


@asynccontextmanager
async def student(server: Server, seed: int) -> AsyncIterator[Student]:
    address = f"{server.url.replace('http', 'ws')}/_stcore/stream"
    async with connect(address, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None) as socket:
        yield Student(server, socket, seed)
