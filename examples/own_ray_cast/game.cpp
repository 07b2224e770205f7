// A game that keeps its own world and ray cast, and calls tickproof only for the rules.
#include <iostream>
#include <tickproof/rules.hpp>

using namespace tickproof;

namespace {

/// Stands for the engine's ray cast. Its level is one wall, 40 high, at x = 280.
bool is_blocked(const Vec3& from, const Vec3& to) {
  const double fraction = (280 - from.x()) / (to.x() - from.x());
  return fraction >= 0 && fraction <= 1 && from.z() + fraction * (to.z() - from.z()) <= 40;
}

void auto_aim() {
  const aim::Rule rule;
  const aim::View view(Vec3(0, 0, 41), 4, 0);
  const std::vector<aim::Target> targets{{.centre = {320, 0, 28}, .size = {32, 32, 56}, .id = 7}};

  const aim::Cone cone(rule);
  std::vector<aim::Candidate> candidates;
  for (const aim::Target& target : targets) {
    aim::consider(target, view, cone, rule.select, candidates);
  }
  const auto hidden = [&](const Vec3& point) { return is_blocked(view.eye, point); };
  if (const auto lock = aim::choose(candidates, view, rule.inset, hidden)) {
    std::cout << "aim: target " << lock->target->id << ", " << aim::kPointNames[lock->point]
              << '\n';
  }
}

void hit_sector() {
  const Vec3 from_victim_to_hit(16, 0, 20);
  const double victim_yaw = 90;
  const melee::HitSide side = melee::hit_side(from_victim_to_hit, victim_yaw);  // On the right.
  std::cout << "hit: " << melee::name_of(side.sector) << '\n';
}

void pixel_walk() {
  // Y is down. The ground rises by 4 pixels at x = 10, and by 7 more at x = 20.
  const auto is_solid = [](int x, int y) { return y > (x < 10 ? 100 : x < 20 ? 96 : 89); };
  pixel::Step at{.x = 0, .y = 100};
  while (!at.blocked()) at = pixel::step(pixel::StepRule(), at.x, at.y, +1, is_solid);
  std::cout << "walk: stopped at " << at.x << ", " << at.y << '\n';
}

}  // namespace

int main() {
  auto_aim();
  hit_sector();
  pixel_walk();
}
