"""A game on a clock that the test advances."""

import tilelab as tl


class GameHarness:
    """`log` gets the keys of each tick, and "draw" for each frame."""

    def __init__(self, update=None):
        self.now = 0.0
        self.log = []
        screen = tl.Screen(999, 1)
        self.game = tl.Game(update or self.update, self.draw, screen, clock=lambda: self.now)
        self.log.clear()

    def update(self, keys):
        self.log.append(list(keys))

    def draw(self, screen):
        screen.fill((len(self.log), 0, 1, 1), "red")
        self.log.append("draw")

    def advance_clock(self, seconds):
        self.now += seconds
        self.game._advance()

    def send_events(self, *events):
        self.game.screen._dispatch_events(events)
