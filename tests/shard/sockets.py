"""A socket that is a list, for a shard whose clock is the test."""

import json

from warhost_protocol.mirror import Mirror


class Socket:
    def __init__(self, shard, **join):
        self.received, self.closed, self.backed_up = [], None, False
        self.session = shard.connect(self)
        if join:
            self.say(type="join", **join)

    def say(self, **message):
        self.session.receive(json.dumps(message))

    def send_text(self, data):
        self.received.append(json.loads(data))
        if self.received[-1]["type"] == "welcome":
            self.welcome, self.mirror = self.received[-1], Mirror(self.received[-1])

    def send_binary(self, data):
        self.received.append(json.loads(json.dumps(self.mirror.apply(data))))

    def close(self, code, reason):
        self.closed = code

    def abort(self):
        self.closed = "aborted"

    def is_backed_up(self):
        return self.backed_up

    def of_type(self, kind):
        return [message for message in self.received if message["type"] == kind]

    @property
    def errors(self):
        return [error["code"] for error in self.of_type("error")]

    @property
    def view(self):
        return {entity["id"]: entity for entity in self.of_type("snapshot")[-1]["entities"]}

    @property
    def me(self):
        return self.view[self.welcome["id"]]


def run(shard, seconds):
    for _ in range(round(seconds * 20)):
        shard.tick()
