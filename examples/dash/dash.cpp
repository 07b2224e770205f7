// A mechanic of your own, with the whole command line. dash.py is the same in Python.
#include <tickproof/tickproof.hpp>

using namespace tickproof;

class Dash final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("distance", distance_, "units", "How far a dash goes.").between(0, 1e4);
    fields.add("duration", duration_, "s", "How long it takes.").between(0.001, 10);
    fields.add("cooldown", cooldown_, "s", "From its start until the next may.").at_least(0);
  }

  Refusal press(World& world, const Press& /*dash*/) override {
    if (ticks_left_ > 0 || world.tick() < ready_on_) return "cooling_down";
    const Actor& self = world.actor(actor());
    ticks_left_ = world.clock().ticks_in(duration_);
    ready_on_ = world.tick() + world.clock().ticks_in(cooldown_);
    // Shared out over whole ticks, so that the distance is the same at any tick rate.
    step_ = heading(self.yaw) * (distance_ / static_cast<double>(ticks_left_));
    world.emit({.kind = "dash", .subject = name(), .value = distance_, .place = self.position});
    return {};
  }

  void decide(World& world) override {
    if (ticks_left_ == 0) return;
    --ticks_left_;
    // Walking carries this out, so walls, steps and slopes need no code here.
    world.actor(actor()).intent.steer(step_, Steering::action);
  }

 private:
  double distance_ = 180;
  double duration_ = 0.2;
  double cooldown_ = 1;

  Tick ticks_left_ = 0;
  Tick ready_on_ = 0;
  Vec2 step_ = Vec2::Zero();
};

int main(int argc, char** argv) {
  Registry mechanics = builtin_mechanics();
  mechanics.add(describe<Dash>({
      .key = "dash",
      .doc = "A burst of speed straight ahead.",
      .needs = {"walk"},
      .presses = {{"dash", "Starts a dash."}},
      .events = {{"dash", {}, "A dash began; `value` is its distance."},
                 {"refused", {"cooling_down"}, "A press was refused."}},
  }));
  return run_command_line(argc, argv, mechanics);
}
