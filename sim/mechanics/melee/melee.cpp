#include "sim/mechanics/melee/melee.hpp"

#include <fmt/core.h>

#include "sim/mechanics/melee/progress.hpp"
#include "sim/mechanics/melee/swing.hpp"

namespace tickproof {
namespace {

enum class Phase : std::uint8_t { windup, active, recovery };

class Melee final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("equipped", equipped_, "", "Whether the weapon starts in hand.");
    fields.add("equip_time", equip_time_, "s", "To draw the weapon, or put it away.").at_least(0);
    first_.declare(fields);
    fields.add("friendly_fire", friendly_fire_, "", "Whether blows land on the actor's own team.");
    fields.add("combo", combo_, "",
               "Follow-up attacks. Each takes from the first attack what it leaves out.");
  }

  Refusal press(World& world, const Press& press) override {
    advance(world);
    if (press.name == "attack") return attack(world);
    if (swing_ || equipped_on_) return "busy";
    equipped_on_ = world.tick() + world.clock().ticks_in(equip_time_);
    advance(world);
    return {};
  }

  [[nodiscard]] Refusal forbids(const World& world, ActorId /*actor*/,
                                std::string_view input) const override {
    return swing_ && !is_over(world) && (input == "roll" || input == "equip") ? "busy" : "";
  }

  void decide(World& world) override {
    advance(world);
    if (is_live()) world.shared<melee::Motions>().note_starts(world);
  }

  void detect(World& world) override {
    if (!is_live() || !world.actor(actor()).alive()) return;
    // The tick of a press is the first whole tick of its attack.
    const melee::Attack& attack = swing_->attack();
    swing_->sweep(world, melee::progress(world.clock(), world.tick() - began_on_ + 1, attack.active,
                                         delay_ + attack.windup));
  }

  void struck(World& world, Hit& hit) override {
    if (!swing_) return;
    swing_.reset();
    emit(world, "interrupted", "attack", step_, world.attacker_of(hit));
  }

  [[nodiscard]] std::string broken_invariant(const World& world) const override {
    std::vector<ActorId> victims;
    for (const Hit& hit : world.hits()) {
      if (hit.attacker != actor() || hit.weapon != "melee") continue;
      if (!equipped_) return fmt::format("{} landed a blow with no weapon", name());
      if (hit.victim == actor() || std::ranges::count(victims, hit.victim) > 0) {
        return fmt::format("{} hit {} once too often", name(), world.actor(hit.victim).name);
      }
      victims.push_back(hit.victim);
    }
    return {};
  }

 private:
  Refusal attack(World& world) {
    if (equipped_on_) return "busy";
    if (!equipped_) return "unequipped";
    if (swing_ && (follow_up_due_ || step_ == combo_.size())) return "busy";
    if (swing_ && (phase_ != Phase::recovery || is_live())) {
      follow_up_due_ = true;
      return {};
    }
    began_on_ = world.tick();
    begin(world, swing_ ? step_ + 1 : 0, 0);
    advance(world);
    return {};
  }

  void begin(World& world, std::size_t step, double delay) {
    swing_.emplace(actor(), step == 0 ? first_ : combo_[step - 1].after(first_), friendly_fire_);
    step_ = step;
    delay_ = delay;
    follow_up_due_ = false;
    enter(world, Phase::windup);
  }

  /// Ends the waits that are due. Presses come before `decide`, so both call it.
  void advance(World& world) {
    if (!swing_ && !equipped_on_) return;
    if (!world.actor(actor()).alive()) {
      swing_.reset();
      equipped_on_.reset();
    } else if (swing_) {
      advance_attack(world);
    } else if (world.tick() >= *equipped_on_) {
      equipped_on_.reset();
      equipped_ = !equipped_;
      emit(world, "equip", equipped_ ? "on" : "off", 0);
    }
  }

  void advance_attack(World& world) {
    const melee::Attack& attack = swing_->attack();
    if (phase_ == Phase::windup && has_passed(world, delay_ + attack.windup)) {
      enter(world, Phase::active);
    }
    if (phase_ == Phase::windup || !has_passed(world, active_ends())) return;
    if (follow_up_due_) {
      if (!swing_->finished()) return;
      begin(world, step_ + 1, active_ends());
      advance_attack(world);
      return;
    }
    if (phase_ == Phase::active) enter(world, Phase::recovery);
    if (is_over(world)) swing_.reset();
  }

  /// An active phase shorter than a tick may end before its blade has been swept.
  [[nodiscard]] bool is_live() const {
    return swing_ && phase_ != Phase::windup && !swing_->finished();
  }

  [[nodiscard]] bool is_over(const World& world) const {
    return swing_->finished() && !follow_up_due_ &&
           has_passed(world, active_ends() + swing_->attack().recovery);
  }

  [[nodiscard]] double active_ends() const {
    return delay_ + swing_->attack().windup + swing_->attack().active;
  }

  [[nodiscard]] bool has_passed(const World& world, double seconds) const {
    return world.tick() - began_on_ >= world.clock().ticks_in(seconds);
  }

  void enter(World& world, Phase phase) {
    constexpr std::array kNames{"windup", "active", "recovery"};
    phase_ = phase;
    emit(world, "attack", kNames.at(static_cast<std::size_t>(phase)), step_);
  }

  void emit(World& world, const char* kind, const char* detail, std::size_t step,
            const std::string& other = {}) const {
    world.emit({.kind = kind,
                .subject = name(),
                .other = other,
                .detail = detail,
                .value = static_cast<double>(step),
                .place = world.actor(actor()).position});
  }

  bool equipped_ = false;
  double equip_time_ = 0.5;
  melee::Attack first_;
  bool friendly_fire_ = true;
  std::vector<melee::FollowUp> combo_;

  std::optional<Tick> equipped_on_;  // When the weapon now being drawn or put away will be.
  std::optional<melee::Swing> swing_;
  Phase phase_ = Phase::windup;
  std::size_t step_ = 0;  // 0 for the first attack, 1 for the first follow-up.
  Tick began_on_ = 0;     // Follow-ups pressed early count from here too, so they never drift.
  double delay_ = 0;      // Seconds from then to this attack's start.
  bool follow_up_due_ = false;
};

}  // namespace

MechanicType melee_type() {
  return describe<Melee>({
      .key = "melee",
      .family = "melee",
      .doc = "Draws a weapon, and sweeps its blade along an arc.",
      .controls = {"turn", "look"},
      .presses = {{"attack", "Attacks, or follows up."},
                  {"equip", "Draws the weapon, or puts it away."}},
      .events = {{"attack",
                  {"windup", "active", "recovery"},
                  "A phase began; `value` is 0 for the first attack, 1 for its follow-up."},
                 {"equip", {"on", "off"}, "The weapon is now in hand, or put away."},
                 {"interrupted", {"attack"}, "A hit by `other` cancelled the attack."},
                 {"refused",
                  {"unequipped", "busy"},
                  "An attack with no weapon in hand, or a press during an attack or a draw."}},
      .weapons = {"melee"},
  });
}

}  // namespace tickproof
