"""A live room in a real kernel, with a class of websocket clients on the loopback address.

The projector is read from the widget's messages, so a browser's drawing is not in the times. The clients
share this machine with the kernel.
"""

import asyncio
import json
import os
import random
import secrets
import statistics
import time
from pathlib import Path

import psutil
from jupyter_client.manager import start_new_async_kernel
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from .timing import report

PATIENCE = 60
CLASS = 30
PLAYING = 10  # seconds
THINKING = 1.0  # seconds for a student's move, which is quicker than anybody plays
BUSY_CELL = "import time\nend = time.time() + 4\nwhile time.time() < end: pass"


class Teacher:
    def __init__(self, client):
        self.client = client
        self.frame = {}
        self.frame_came = 0.0

    async def run(self, code):
        """Gives the seconds that the cell took."""
        began = time.perf_counter()
        reply = await self.client.execute(code, reply=True, timeout=PATIENCE)
        assert reply["content"]["status"] == "ok", reply["content"].get("evalue")
        return time.perf_counter() - began

    async def do(self, do, **arguments):
        await self.run(f"room.children[0].receive({ {'do': do, **arguments}!r})")

    async def watch(self):
        while True:
            message = await self.client.get_iopub_msg()
            frame = message["content"].get("data", {}).get("state", {}).get("frame", {})
            if "slide" in frame:
                self.frame = frame
                self.frame_came = time.perf_counter()

    async def sees(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (self.frame and condition(self.frame)):
                await asyncio.sleep(0.005)


class Phone:
    async def join(self, frame, name):
        request = HTTPRequest(f"ws://{frame['address']}/socket", headers={"User-Agent": "Chrome/130"})
        self.socket = await websocket_connect(request, compression_options={})
        self.screen = {"stage": None}
        await self.send("hello", code=frame["code"], secret=secrets.token_hex(16))
        await self.send("join", value=name)
        return self

    async def send(self, do, **arguments):
        """Gives the seconds until the answer."""
        began = time.perf_counter()
        await self.socket.write_message(
            json.dumps({"do": do, "id": 1, "stage": self.screen["stage"], **arguments})
        )
        async with asyncio.timeout(PATIENCE):
            while True:
                reply = json.loads(await self.socket.read_message())
                self.screen = reply.get("screen", self.screen)
                if reply.get("answered"):
                    assert not reply["error"], reply["error"]
                    return time.perf_counter() - began


async def admit(teacher, name, number):
    teacher.frame = {}
    await teacher.run(f"room.close(); room.open({name!r})")
    await teacher.sees(lambda frame: frame["class"] == name)
    began = time.perf_counter()
    phones = await asyncio.gather(*(Phone().join(teacher.frame, f"Student {n}") for n in range(number)))
    report("large call", f"{number} students join at once", 1000 * (time.perf_counter() - began))
    return phones


async def guess(teacher, phones, busy=False):
    """Everyone guesses within two seconds. Gives how long after the last was sent the projector was right."""
    keys = [offer["key"] for offer in teacher.frame["menu"] if offer["tab"] == "Predict"]
    await teacher.do("start", key=keys[0])
    await asyncio.gather(*(phone.send("ping") for phone in phones))
    cell = asyncio.create_task(teacher.run(BUSY_CELL if busy else "pass"))

    async def one(phone, delay):
        await asyncio.sleep(delay)
        choices = [part["parts"] for part in phone.screen["parts"] if part.get("style") == "choices"]
        await phone.send("guess", key=choices[0][0]["key"] if choices else "", value="50%")

    began = time.perf_counter()
    await asyncio.gather(*(one(phone, 2 * (n + 1) / len(phones)) for n, phone in enumerate(phones)))
    await teacher.sees(lambda frame: (frame["slide"]["progress"] or {}).get("done") == len(phones))
    delay = teacher.frame_came - began - 2
    await cell
    return delay


async def play(phone, seconds, rng):
    await phone.send("ping")
    await phone.send("narrow", on=True)
    end = time.perf_counter() + seconds
    times = []
    while time.perf_counter() < end and not (frame := phone.screen["table"])["ended"]:
        if frame["ticking"]:
            await asyncio.sleep(frame["pace"] / 1000)
            times.append(await phone.send("tick", token=frame["token"]))
        else:
            await asyncio.sleep(rng.uniform(0, 2 * THINKING))
            action = rng.choice([button["id"] for button in frame["buttons"] if button["id"]])
            times.append(await phone.send("act", token=frame["token"], action=action))
    return times


async def measure(teacher, kernel):
    await teacher.run("from flightlib import classroom, plucky_pilots")
    await teacher.run("room = classroom.Lesson(plucky_pilots.table()).room()")
    for students in 10 * CLASS, CLASS:
        phones = await admit(teacher, f"class of {students}", students)
        report("vote", f"{students} students", 1000 * await guess(teacher, phones))
        files = Path(os.environ["FLIGHTLIB_ANSWERS"]).glob(f"classes/*{students}/answers*.json")
        lessons = [json.loads(path.read_bytes())["lessons"]["plucky_pilots"] for path in files]
        assert sum(len(lesson["predictions"]) for lesson in lessons) == students, "A guess was lost."
    for students in 4 * CLASS, CLASS + 10:
        phones = await admit(teacher, f"busy {students}", students)
        report("vote while busy", f"{students} students", 1000 * await guess(teacher, phones, busy=True))
    await teacher.do("start", key="same luck")
    games = await asyncio.gather(*(play(phone, PLAYING, random.Random(n)) for n, phone in enumerate(phones)))
    moves = [seconds for times in games for seconds in times]
    report("click", "95% of a class's moves", 1000 * statistics.quantiles(moves, n=20)[-1])
    report("kernel memory", "after three classes", kernel.memory_info().rss / 1e6)
    await teacher.run("room.close()")


async def main():
    manager, client = await start_new_async_kernel()
    teacher = Teacher(client)
    watching = asyncio.create_task(teacher.watch())
    try:
        await measure(teacher, psutil.Process(manager.provisioner.pid))
    finally:
        watching.cancel()
        client.stop_channels()
        await manager.shutdown_kernel(now=True)


if __name__ == "__main__":
    asyncio.run(main())
