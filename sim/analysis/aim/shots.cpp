#include "sim/analysis/aim/shots.hpp"

#include <fmt/core.h>

#include <numeric>
#include <set>

#include "sim/base/text.hpp"

namespace tickproof::aim {
namespace {

std::vector<std::string> distinct(std::vector<std::string> texts) {
  std::ranges::sort(texts);
  texts.erase(std::ranges::unique(texts).begin(), texts.end());
  std::erase(texts, "");
  return texts;
}

}  // namespace

const Target* TargetTable::Frame::ranked(std::uint32_t rank) const {
  const auto found =
      std::ranges::lower_bound(by_rank, rank, {}, [&](std::uint32_t i) { return targets[i].rank; });
  return found == by_rank.end() || targets[*found].rank != rank ? nullptr : &targets[*found];
}

std::pair<std::size_t, std::size_t> TargetTable::Frame::window(const Box& box) const {
  // Bisects both ends together and without branches, which a random shot would mispredict.
  constexpr std::size_t kFew = 32;
  if (targets.size() <= kFew) return {0, targets.size()};
  const auto least = static_cast<float>(box.min.x());  // Rounding keeps the order.
  const auto most = static_cast<float>(box.max.x());
  std::size_t first = 0;
  std::size_t last = 0;
  for (std::size_t left = targets.size(); left > 1; left -= left / 2) {
    first += static_cast<std::size_t>(x[first + left / 2] < least) * (left / 2);
    last += static_cast<std::size_t>(x[last + left / 2] <= most) * (left / 2);
  }
  return {first, last + 1};
}

TargetTable::TargetTable(const Sheet& sheet) : has_frames_(sheet.has("frame")) {
  const std::array centre{sheet.numbers("x"), sheet.numbers("y"), sheet.numbers("z")};
  const std::array size{sheet.numbers("size_x", 32), sheet.numbers("size_y", 32),
                        sheet.numbers("size_z", 56)};
  const std::vector<double> health = sheet.numbers("health", 1);
  const std::vector<double> frames =
      has_frames_ ? sheet.numbers("frame") : std::vector<double>(sheet.rows());
  const std::vector<std::uint32_t> ranks = rank_rows(sheet, frames);
  const std::vector<std::string> teams = sheet.texts("team");
  team_names_ = distinct(teams);
  for (std::uint32_t row = 0; row < sheet.rows(); ++row) {
    const Target target{.centre = {centre[0][row], centre[1][row], centre[2][row]},
                        .size = {size[0][row], size[1][row], size[2][row]},
                        .id = row,
                        .rank = ranks[row]};
    if (target.size.minCoeff() <= 0) throw InputError(sheet.place(row), "a size must be above 0");
    teams_.push_back(team_named(teams[row]));
    widest_reach_ = std::max(widest_reach_, target.size.maxCoeff() / 2);
    if (health[row] > 0) frames_[frames[row]].targets.push_back(target);
  }
  for (auto& [number, frame] : frames_) {
    std::ranges::sort(frame.targets, {}, [](const Target& target) { return target.centre.x(); });
    for (const Target& target : frame.targets) {
      frame.x.push_back(static_cast<float>(target.centre.x()));
      frame.y.push_back(static_cast<float>(target.centre.y()));
      frame.z.push_back(static_cast<float>(target.centre.z()));
      frame.by_rank.push_back(static_cast<std::uint32_t>(frame.by_rank.size()));
    }
    for (auto* axis : {&frame.x, &frame.y, &frame.z})
      axis->insert(axis->end(), 3, static_cast<float>(1e3 * limits::kMagnitude));
    std::ranges::sort(frame.by_rank, {},
                      [&sorted = frame.targets](std::uint32_t i) { return sorted[i].rank; });
  }
}

std::vector<std::uint32_t> TargetTable::rank_rows(const Sheet& sheet,
                                                  const std::vector<double>& frames) {
  std::vector<std::uint32_t> ranks(sheet.rows());
  std::iota(ranks.begin(), ranks.end(), 0);
  if (!sheet.has("name")) return ranks;
  const std::vector<std::string> names = sheet.texts("name");
  names_ = distinct(names);
  for (std::uint32_t rank = 0; rank < names_.size(); ++rank) ranks_[names_[rank]] = rank;
  std::set<std::pair<double, std::uint32_t>> seen;
  for (std::size_t row = 0; row < ranks.size(); ++row) {
    ranks[row] = rank_of(names[row]);
    if (ranks[row] == kNone) throw InputError(sheet.place(row), "'name' is empty");
    if (seen.emplace(frames[row], ranks[row]).second) continue;
    throw InputError(
        sheet.place(row),
        fmt::format("duplicate name '{}'{}", names[row],
                    has_frames_ ? " in one frame" : "; targets that move need a 'frame' column"));
  }
  return ranks;
}

const TargetTable::Frame& TargetTable::frame(double number) const {
  const auto found = frames_.find(number);
  return found == frames_.end() ? no_targets_ : found->second;
}

std::uint32_t TargetTable::rank_of(const std::string& name) const {
  const auto found = ranks_.find(name);
  return found == ranks_.end() ? kNone : found->second;
}

std::uint32_t TargetTable::team_named(const std::string& name) const {
  const auto found = std::ranges::lower_bound(team_names_, name);
  if (found == team_names_.end() || *found != name) return kNone;
  return static_cast<std::uint32_t>(found - team_names_.begin());
}

ShotTable::ShotTable(const Sheet& sheet, const TargetTable& targets)
    : x(sheet.numbers("x")),
      y(sheet.numbers("y")),
      z(sheet.numbers("z")),
      yaw(sheet.numbers("yaw")),
      pitch(sheet.numbers("pitch")) {
  for (std::size_t row = 0; row < size(); ++row) {
    if (std::abs(pitch[row]) <= 90) continue;
    throw InputError(sheet.place(row),
                     fmt::format("'pitch' must be from -90 to 90, not {}", pitch[row]));
  }
  if (targets.has_frames()) frame = sheet.numbers("frame");
  if (sheet.has("shooter")) {
    for (const std::string& name : sheet.texts("shooter")) shooter.push_back(targets.rank_of(name));
  }
  if (!targets.has_teams()) return;
  const std::vector<std::string> teams = sheet.texts("team");
  for (std::size_t row = 0; row < size(); ++row) {
    team.push_back(targets.team_named(teams[row]));
    if (!teams[row].empty() || shooter.empty() || shooter[row] == kNone) continue;
    const Target* self = targets.frame(frame.empty() ? 0 : frame[row]).ranked(shooter[row]);
    if (self != nullptr) team.back() = targets.team_of(*self);
  }
}

void ShotTable::read_intended(const Sheet& sheet, const TargetTable& targets) {
  if (!sheet.has("intended")) return;
  const std::vector<std::string> names = sheet.texts("intended");
  for (std::size_t row = 0; row < size(); ++row) {
    intended.push_back(targets.rank_of(names[row]));
    if (intended.back() != kNone || names[row].empty()) continue;
    throw InputError(sheet.place(row),
                     fmt::format("'intended' is '{}', which is no target's name{}", names[row],
                                 suggestion(names[row], targets.names())));
  }
}

}  // namespace tickproof::aim
