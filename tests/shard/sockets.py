"""A socket that is a list, for a shard whose clock is the test."""

import json

from warhost_protocol.mirror import Mirror


class Socket:
    def __init__(self, shard, may_be_guest=True, **join):
        self.received, self.frames, self.view, self._parts = [], [], {}, ""
        self.closed, self.backed_up, self.pings = None, False, 0
        self.session = shard.connect(self, may_be_guest)
        if join:
            self.send(type="join", **join)

    def send(self, **message):
        self.session.receive(json.dumps(message))

    def send_texts(self, messages):
        for data in messages:
            self.frames.append(data)
            self._take(json.loads(data))

    def send_binary(self, data):
        self.frames.append(data)
        self.mirror.apply(data)
        self._take(json.loads(json.dumps(self.mirror.snapshot())))

    def _take(self, message):
        if message["type"] == "part":
            self._parts += message["text"]
            if message["more"]:
                return
            message, self._parts = json.loads(self._parts), ""
        self.received.append(message)
        if message["type"] == "welcome":
            self.welcome, self.id = message, message["id"]
        elif message["type"] == "catalogue":
            self.catalogue, self.mirror = message, Mirror(message)
        elif message["type"] == "snapshot":
            for entity in message["leave"]:
                del self.view[entity]
            for entity in message["enter"]:
                assert entity["id"] not in self.view
                self.view[entity["id"]] = dict(entity)
            for change in message["change"]:
                self.view[change["id"]] = self.view[change["id"]] | change

    def descriptor(self):
        return None

    def ping(self):
        self.pings += 1

    def close(self, code, reason):
        self.closed = code

    def is_backed_up(self):
        return self.backed_up

    def of_type(self, kind):
        return [message for message in self.received if message["type"] == kind]

    @property
    def errors(self):
        return [error["code"] for error in self.of_type("error")]

    @property
    def latest(self):
        return next(it for it in reversed(self.received) if it["type"] == "snapshot")

    @property
    def me(self):
        return self.view[self.id]


def run(shard, seconds):
    for _ in range(round(seconds * 20)):
        shard.tick()
