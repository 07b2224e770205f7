#include "sim/mechanics/cinema/cutscene.hpp"

#include <fmt/core.h>

#include <map>

#include "sim/mechanics/cinema/keyframes.hpp"
#include "sim/world/collider.hpp"
#include "sim/world/recording.hpp"

namespace tickproof {
namespace {

struct Cue : Params {
  double percent = 0;
  std::string name;

  void declare(Fields& fields) override {
    fields.add("percent", percent, "%", "How far into the scene it fires.")
        .between(0, 100)
        .required();
    fields.add("name", name, "", "The `detail` of its event.").required();
  }
};

struct ActorKeyframe : Keyframe {
  std::string actor;

  void declare(Fields& fields) override {
    fields.add("actor", actor, "", "Who is moved.").required();
    Keyframe::declare(fields);
  }
};

struct Scene : Params {
  std::string name;
  double duration = 0;
  std::vector<Cue> cues;
  std::vector<Keyframe> camera;
  std::vector<ActorKeyframe> keyframes;

  void declare(Fields& fields) override {
    fields.add("name", name, "", "The `detail` of its event.").required();
    fields.add("duration", duration, "s", "How long it lasts.").above(0).required();
    fields.add("cues", cues, "", "Events at percentages of the scene.");
    fields.add("camera", camera, "", "The camera's keyframes.");
    fields.add("keyframes", keyframes, "", "The actors' keyframes.");
  }
};

/// Equals stay in the order written.
template <class T>
std::vector<T> by_percent(std::vector<T> items) {
  std::ranges::stable_sort(items, {}, [](const T& item) { return item.percent; });
  return items;
}

class Cutscene final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("at", at_, "s", "When it starts.").at_least(0);
    fields.add("lock", lock_, "", "The actors whose input it refuses: a name or a glob.");
    fields.add("scenes", scenes_, "", "Played one after another.").required();
  }

  void validate() const override { require(!scenes_.empty(), "scenes", "must not be empty"); }

  void start(World& world) override {
    locked_.resize(world.actors().size());
    if (lock_ != "*" || !world.actors().empty()) {
      for (const ActorId id : world.actors_named(lock_, "lock")) locked_[id] = true;
    }
    plan(world);
    first_tick_ = world.clock().first_tick_after(at_);
    last_tick_ = first_tick_ + world.clock().ticks_in(length_);
    for (const auto& [id, track] : cast_) check_end(world, world.actor(id), track.end().position);
  }

  [[nodiscard]] Refusal forbids(const World& world, ActorId actor,
                                std::string_view input) const override {
    return is_playing(world) && locked_[actor] && input != "skip" ? "cutscene" : "";
  }

  Refusal press(World& world, const Press& skip) override {
    if (!is_playing(world) || skipped_by_) return "no_cutscene";
    skipped_by_ = skip.actor;
    last_tick_ = world.tick();
    return {};
  }

  void decide(World& world) override {
    if (!is_playing(world)) return;
    if (world.tick() == first_tick_) plan(world);  // From where the actors are by now.
    for (; !skipped_by_ && fired_ < moments_.size(); ++fired_) {
      if (world.tick() < first_tick_ + world.clock().ticks_in(moments_[fired_].time)) break;
      world.emit(moments_[fired_].event);
    }
    for (const auto& [id, track] : cast_) carry(world, world.actor(id), track);
    if (world.tick() < last_tick_) return;
    world.emit({.kind = "cutscene_end",
                .subject = name(),
                .other = skipped_by_ ? world.actor(*skipped_by_).name : "",
                .detail = skipped_by_ ? "skipped" : "finished"});
  }

  void record(const World& world, Recording& recording) const override {
    if (!is_playing(world) || !camera_) return;
    const Pose pose = pose_on(world, *camera_);
    recording.body(name(), "camera", pose.position).set("yaw", pose.yaw).set("pitch", pose.pitch);
  }

  [[nodiscard]] std::string broken_invariant(const World& world) const override {
    if (world.tick() < last_tick_ || skipped_by_ || fired_ == moments_.size()) return {};
    return fmt::format("{} ended before '{}'", name(), moments_[fired_].event.detail);
  }

 private:
  struct Moment {
    double time;  // From the cutscene's start, so that rounding to ticks never adds up.
    Event event;
  };

  [[nodiscard]] bool is_playing(const World& world) const {
    return first_tick_ <= world.tick() && world.tick() <= last_tick_;
  }

  void plan(const World& world) {
    moments_.clear();
    cast_.clear();
    camera_.reset();
    length_ = 0;
    for (const Scene& scene : scenes_) {
      plan_scene(world, scene, length_);
      length_ += scene.duration;
    }
  }

  void plan_scene(const World& world, const Scene& scene, double start) {
    const auto time_of = [&](double percent) { return start + scene.duration * (percent / 100); };
    moments_.push_back({start, {"scene", name(), scene.name, scene.name}});
    for (const Cue& cue : by_percent(scene.cues)) {
      moments_.push_back(
          {time_of(cue.percent), {"cue", name(), scene.name, cue.name, cue.percent}});
    }
    for (const Keyframe& key : by_percent(scene.camera)) {
      if (!camera_) camera_.emplace(key.applied_to({}));
      camera_->add(start, time_of(key.percent), key);
    }
    for (const ActorKeyframe& key : by_percent(scene.keyframes)) {
      const ActorId id = world.actor_named(key.actor, "scenes");
      const Actor& actor = world.actor(id);
      PoseTrack& track =
          cast_.try_emplace(id, Pose{actor.position, actor.yaw, actor.pitch}).first->second;
      track.add(start, time_of(key.percent), key);
    }
  }

  /// A walker may glide through the level, but could not walk on from inside it.
  static void check_end(const World& world, const Actor& actor, const Vec3& end) {
    if (!actor.walk_speed || end == actor.position) return;
    const std::optional<Penetration> inside = penetration_of(world, end, actor.size);
    if (!inside || inside->depth <= kSkin || inside->obstacle.kind != Obstacle::Kind::triangle) {
      return;
    }
    throw FieldError("scenes", fmt::format("leave {} {:.4g} units inside the level; a keyframe's "
                                           "position is the centre of the actor's box",
                                           actor.name, inside->depth));
  }

  [[nodiscard]] Pose pose_on(const World& world, const PoseTrack& track) const {
    if (world.tick() == last_tick_) return track.end();
    const Clock clock = world.clock();
    return track.at(clock.seconds(world.tick() - first_tick_), Clock::kSlack * clock.dt());
  }

  void carry(const World& world, Actor& actor, const PoseTrack& track) const {
    if (!actor.alive()) return;
    const Clock clock = world.clock();
    const Pose pose = pose_on(world, track);
    const double now = clock.seconds(world.tick() - first_tick_) + Clock::kSlack * clock.dt();
    const bool glides = world.tick() < last_tick_ && !track.cuts_between(now - clock.dt(), now);
    actor.velocity = glides ? Vec3((pose.position - actor.position) * clock.rate) : Vec3::Zero();
    actor.position = pose.position;
    actor.yaw = pose.yaw;
    actor.pitch = pose.pitch;
    actor.intent.carried = true;
  }

  double at_ = 0;
  std::string lock_ = "*";
  std::vector<Scene> scenes_;

  std::vector<bool> locked_;  // By actor.
  std::vector<Moment> moments_;
  std::map<ActorId, PoseTrack> cast_;
  std::optional<PoseTrack> camera_;
  double length_ = 0;
  Tick first_tick_ = 0, last_tick_ = 0;
  std::size_t fired_ = 0;
  std::optional<ActorId> skipped_by_;
};

}  // namespace

MechanicType cutscene_type() {
  return describe<Cutscene>({
      .key = "cutscene",
      .family = "world3d",
      .doc = "Scenes that fire cues, move a camera and actors along keyframes, and lock input.",
      .scope = Scope::placed,
      .presses = {{"skip", "Ends the cutscene at once."}},
      .events =
          {{"scene", {}, "A scene began; `detail` is its name.", "scenes.name"},
           {"cue", {}, "A cue of the scene `other`; `detail` is its name.", "scenes.cues.name"},
           {"cutscene_end", {"finished", "skipped"}, "It is over; `other` skipped it."},
           {"refused",
            {"cutscene", "no_cutscene"},
            "A locked actor's press, or a `skip` with nothing to skip."}},
      .body_columns = {{"yaw", "deg", "Which way the body faces."},
                       {"pitch", "deg", "Of the camera."}},
  });
}

}  // namespace tickproof
