"""A mechanic of your own, with the whole command line. dash.cpp is the same in C++."""

import sys

import tickproof as tp


@tp.register("dash")
class Dash(tp.Mechanic):
    """A burst of speed straight ahead."""

    distance = tp.param(180.0, unit="units", doc="How far a dash goes.", least=0, most=1e4)
    duration = tp.param(0.2, unit="s", doc="How long it takes.", least=0.001, most=10)
    cooldown = tp.param(1.0, unit="s", doc="From its start until the next may.", least=0)

    needs = ["walk"]
    presses = {"dash": "Starts a dash."}
    event_details = {"refused": ["cooling_down"]}
    events = {"dash": "A dash began; `value` is its distance."}

    def start(self, world: tp.World) -> None:
        self.ticks_left = 0
        self.ready_on = 0

    def press(self, world: tp.World, name: str, actor: tp.Actor) -> str | None:
        if self.ticks_left > 0 or world.tick < self.ready_on:
            return "cooling_down"
        self.ticks_left = world.ticks_in(self.duration)
        self.ready_on = world.tick + world.ticks_in(self.cooldown)
        # Shared out over whole ticks, so that the distance is the same at any tick rate.
        self.step = [part * (self.distance / self.ticks_left) for part in world.heading(actor.yaw)]
        world.emit("dash", value=self.distance)
        return None

    def tick(self, world: tp.World) -> None:
        if self.ticks_left > 0:
            self.ticks_left -= 1
            # Walking carries this out, so walls, steps and slopes need no code here.
            self.actor.steer(*self.step)


if __name__ == "__main__":
    sys.exit(tp.main())
