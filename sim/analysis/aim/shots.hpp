#pragma once

#include <map>
#include <unordered_map>

#include "sim/base/sheet.hpp"
#include "sim/mechanics/aim/rule.hpp"

namespace tickproof::aim {

inline constexpr std::uint32_t kNone = ~std::uint32_t{0};

/// A table of targets, by frame. A target's `id` is its row.
class TargetTable {
 public:
  explicit TargetTable(const Sheet& sheet);

  /// The living targets of one frame, sorted by x.
  struct Frame {
    std::vector<Target> targets;
    /// Their centres, rounded, and then three out of any range, so that they can be read in fours.
    std::vector<float> x, y, z;
    std::vector<std::uint32_t> by_rank;  ///< Positions in `targets`.

    /// Null if there is none of that rank.
    [[nodiscard]] const Target* ranked(std::uint32_t rank) const;
    /// A run of positions that holds every target whose x is in the box's range.
    [[nodiscard]] std::pair<std::size_t, std::size_t> window(const Box& box) const;
  };

  [[nodiscard]] bool has_frames() const { return has_frames_; }
  [[nodiscard]] const std::map<double, Frame>& frames() const { return frames_; }
  /// A frame with no targets, if the table lacks that number.
  [[nodiscard]] const Frame& frame(double number) const;
  /// kNone if no row has that name.
  [[nodiscard]] std::uint32_t rank_of(const std::string& name) const;
  /// In order of rank.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] bool has_teams() const { return !team_names_.empty(); }
  /// kNone for the empty team, or one that no target is in.
  [[nodiscard]] std::uint32_t team_named(const std::string& name) const;
  [[nodiscard]] std::uint32_t team_of(const Target& target) const { return teams_[target.id]; }
  /// The furthest that any box reaches from its centre, along any axis.
  [[nodiscard]] double widest_reach() const { return widest_reach_; }

 private:
  std::vector<std::uint32_t> rank_rows(const Sheet& sheet, const std::vector<double>& frames);

  bool has_frames_;
  std::map<double, Frame> frames_;
  Frame no_targets_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::uint32_t> ranks_;  // Looked up, never iterated.
  std::vector<std::string> team_names_;
  std::vector<std::uint32_t> teams_;
  double widest_reach_ = 0;
};

/// A table of shots, with its names resolved against the targets.
struct ShotTable {
  ShotTable(const Sheet& sheet, const TargetTable& targets);

  /// Ranks, with kNone for an empty cell. Only a study needs them.
  void read_intended(const Sheet& sheet, const TargetTable& targets);

  [[nodiscard]] std::size_t size() const { return x.size(); }
  [[nodiscard]] View view(std::size_t shot) const {
    return {{x[shot], y[shot], z[shot]}, yaw[shot], pitch[shot]};
  }

  std::vector<double> x, y, z, yaw, pitch;
  // Each of these is empty if the table does not say.
  std::vector<double> frame;
  std::vector<std::uint32_t> shooter, team, intended;
};

}  // namespace tickproof::aim
