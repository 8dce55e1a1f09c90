"""Talking to the coach by its protocol, as any client does."""

import base64
from dataclasses import replace

from bench.drawn import encoded
from solver import Coach
from solver.coach.commands.beginning import Open
from solver.coach.session import Session


def in_base64(image):
    return base64.b64encode(encoded(image)).decode()


class Player:
    def __init__(self, coach=None):
        self.coach = coach or Coach()
        self.session = Session(self.coach)
        self.prompt = self.session.send()

    def send(self, command):
        self.prompt = self.session.send(command, self.prompt.stamp)
        assert not self.prompt.error
        return self.prompt

    def labels(self, rank=None):
        return [choice.label for choice in self.prompt.choices if rank in (None, choice.rank)]

    def tap(self, label):
        (command,) = {c.command for c in self.prompt.choices if c.label.startswith(label)}
        return self.send(command)

    def set(self, label, words):
        setting = next(own for own in self.prompt.settings if own.label == label)
        return self.send(next(own.command for own in setting.options if own.label == words))

    def enter(self, *cards):
        for card in cards:
            self.send(replace(self.prompt.keypad.command, value=card))
        return self.prompt

    def show(self, image, how=Open):
        return self.send(how(in_base64(image)))
