// A target in one cone is in every cone at least as wide, high and long, and whether it is visible
// does not depend on the cone. So each shot is judged once, in the largest cone, and its outcomes
// are added to whole blocks of the grid.
#include "sim/analysis/aim/cone_study.hpp"

#include <fmt/core.h>

#include "sim/analysis/aim/cone_tally.hpp"
#include "sim/run/parallel.hpp"

namespace tickproof::aim {
namespace {

std::vector<double> sorted(std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

struct SortedGrid {
  explicit SortedGrid(const ConeGrid& given)
      : grid{sorted(given.widths), sorted(given.heights), sorted(given.ranges)},
        widths(grid.widths.begin(), grid.widths.end()),
        heights(grid.heights.begin(), grid.heights.end()),
        size{grid.widths.size(), grid.heights.size(), grid.ranges.size()} {}

  /// The first range that reaches that far; past the last for none.
  [[nodiscard]] std::size_t reaching(std::optional<double> distance) const {
    return position(grid.ranges, distance.value_or(kInfinity));
  }
  /// The smallest cone that admits a target.
  [[nodiscard]] Cell admitting(const Vec3& local, double distance) const {
    const auto narrow =
        std::ranges::partition_point(widths, [&](auto& one) { return !one.admits_across(local); });
    const auto low =
        std::ranges::partition_point(heights, [&](auto& one) { return !one.admits_upward(local); });
    return {static_cast<std::size_t>(narrow - widths.begin()),
            static_cast<std::size_t>(low - heights.begin()), reaching(distance)};
  }
  static std::size_t position(const std::vector<double>& axis, double value) {
    return static_cast<std::size_t>(std::ranges::lower_bound(axis, value) - axis.begin());
  }

  ConeGrid grid;
  std::vector<Spread> widths, heights;
  Cell size;
};

class ShotScorer {
 public:
  ShotScorer(const Gallery& gallery, const Rule& largest, const SortedGrid& axes, Tally& tally,
             const std::optional<Rule>& intent)
      : shots_(gallery.shots), marksman_(gallery, largest), axes_(axes), tally_(tally) {
    if (intent) guesser_.emplace(gallery, *intent);
  }

  void score(std::size_t turn) {
    const std::size_t shot = marksman_.take(turn);
    intended_ = guesser_ ? guess_intended(turn) : given_intended(shot);
    intended_visible_.reset();
    find_contenders();
    unassisted_from_ = hits_from(std::nullopt);
    tally_.add(kUnassisted, {.range = unassisted_from_}, axes_.size);
    if (marksman_.mode() == Mode::doom) {
      score_fans();
      return;
    }
    edges(&Cell::height, heights_);
    edges(&Cell::range, ranges_);
    for (std::size_t h = 1; h < heights_.size(); ++h) {
      for (std::size_t r = 1; r < ranges_.size(); ++r) {
        share_widths({0, heights_[h - 1], ranges_[r - 1]},
                     {axes_.size.width, heights_[h], ranges_[r]});
      }
    }
  }

 private:
  /// A visible target that some cone locks.
  struct Contender {
    Cell from;
    std::size_t hits_from = 0;  // The first range at which a shot at it hits the intended target.
    bool steals = false;
  };

  [[nodiscard]] const Target* given_intended(std::size_t shot) const {
    return shots_.intended.empty() ? nullptr : marksman_.target_ranked(shots_.intended[shot]);
  }

  const Target* guess_intended(std::size_t turn) {
    guesser_->take(turn);
    const std::optional<Lock> nearest = guesser_->lock();
    return nearest ? nearest->target : nullptr;
  }

  std::size_t hits_from(const std::optional<Lock>& lock) {
    return axes_.reaching(intended_ != nullptr ? marksman_.distance_to_hit(*intended_, lock)
                                               : std::nullopt);
  }

  bool intended_is_visible() {
    if (!intended_visible_)
      intended_visible_ = intended_ != nullptr && marksman_.first_visible(*intended_);
    return *intended_visible_;
  }

  void find_contenders() {
    contenders_.clear();
    sort_by_preference(marksman_.candidates());
    const View& view = marksman_.view();
    for (const Candidate& candidate : marksman_.candidates()) {
      const Cell from =
          axes_.admitting(view.local(candidate.target->centre - view.eye), candidate.distance);
      if (std::ranges::any_of(contenders_, [&](auto& better) { return better.from.covers(from); }))
        continue;
      const std::optional<Lock> lock = marksman_.first_visible(*candidate.target);
      if (candidate.target == intended_) intended_visible_ = lock.has_value();
      if (!lock) continue;
      contenders_.push_back({.from = from,
                             .hits_from = hits_from(lock),
                             .steals = candidate.target != intended_ && intended_is_visible()});
    }
  }

  /// Doom's rule has no width or height, so one judgement for each range covers them all.
  void score_fans() {
    for (std::size_t range = 0; range < axes_.size.range; ++range) {
      const std::optional<Lock> lock = marksman_.doom_lock(axes_.grid.ranges[range]);
      if (!lock) continue;
      const auto add = [&](Outcome outcome) {
        tally_.add(outcome, {.range = range}, {axes_.size.width, axes_.size.height, range + 1});
      };
      add(kLock);
      if (lock->target != intended_ && intended_is_visible()) add(kSteal);
      const bool hits = hits_from(lock) <= range;
      if (hits != (unassisted_from_ <= range)) add(hits ? kRescue : kHarm);
    }
  }

  /// Where along one axis the contenders come in, and its end.
  void edges(std::size_t Cell::* axis, std::vector<std::size_t>& found) const {
    found.assign(1, axes_.size.*axis);
    for (const Contender& contender : contenders_) found.push_back(contender.from.*axis);
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
  }

  /// Over these heights and ranges, each contender wins the widths too narrow for a better one.
  void share_widths(Cell low, Cell high) {
    for (const Contender& contender : contenders_) {
      low.width = contender.from.width;
      if (low.width >= high.width || !contender.from.covers(low)) continue;
      const auto add_ranges = [&](Outcome outcome, std::size_t first, std::size_t end) {
        tally_.add(outcome, {low.width, low.height, std::max(low.range, first)},
                   {high.width, high.height, std::min(high.range, end)});
      };
      tally_.add(kLock, low, high);
      if (contender.steals) tally_.add(kSteal, low, high);
      add_ranges(kRescue, contender.hits_from, unassisted_from_);
      add_ranges(kHarm, unassisted_from_, contender.hits_from);
      high.width = low.width;
    }
  }

  const ShotTable& shots_;
  Marksman marksman_;
  std::optional<Marksman> guesser_;
  const SortedGrid& axes_;
  Tally& tally_;
  const Target* intended_ = nullptr;
  std::optional<bool> intended_visible_;
  std::size_t unassisted_from_ = 0;
  std::vector<Contender> contenders_;
  std::vector<std::size_t> heights_, ranges_;
};

/// Locks on the visible target ahead that is nearest in angle, however far, whatever cone is
/// studied.
Rule intent_rule(double inset) {
  Rule rule;
  rule.width = rule.height = 180;
  rule.range = limits::kCoordinate;
  rule.inset = inset;
  rule.select = Select::angle;
  return rule;
}

std::vector<OutcomeCounts> in_given_order(const Tally& tally, const SortedGrid& axes,
                                          const ConeGrid& grid) {
  std::vector<OutcomeCounts> all{{"lock_rate"},   {"hit_rate"},  {"unassisted_hit_rate"},
                                 {"rescue_rate"}, {"harm_rate"}, {"steal_rate"}};
  for (const double width : grid.widths) {
    for (const double height : grid.heights) {
      for (const double range : grid.ranges) {
        const Tally::Counts& n =
            tally.at({SortedGrid::position(axes.grid.widths, width),
                      SortedGrid::position(axes.grid.heights, height), axes.reaching(range)});
        const std::array row{n[kLock],       n[kUnassisted] + n[kRescue] - n[kHarm],
                             n[kUnassisted], n[kRescue],
                             n[kHarm],       n[kSteal]};
        for (std::size_t i = 0; i < row.size(); ++i) all[i].shots.push_back(row[i]);
      }
    }
  }
  return all;
}

}  // namespace

void check_cones(const ConeGrid& grid, std::size_t groups) {
  Rule rule;
  const Fields fields(rule);
  auto cones = static_cast<double>(groups);
  for (const auto& [key, values] :
       {std::pair("width", &grid.widths), {"height", &grid.heights}, {"range", &grid.ranges}}) {
    if (values->empty()) throw InputError(fmt::format("'{}' needs at least one value", key));
    for (const double value : *values) fields.find(key)->read(value);
    cones *= static_cast<double>(values->size());
  }
  if (cones <= limits::kCones) return;
  throw InputError(fmt::format("{} cones{} are more than the limit of {}", cones,
                               groups > 1 ? " in all groups" : "", limits::kCones));
}

std::vector<OutcomeCounts> study_cones(const Gallery& gallery, Turns turns, Rule rule,
                                       const ConeGrid& grid, const StudyOptions& options) {
  check_cones(grid);
  rule.width = std::ranges::max(grid.widths);
  rule.height = std::ranges::max(grid.heights);
  rule.range = std::ranges::max(grid.ranges);
  const std::optional<Rule> intent =
      options.infers_intended ? std::optional(intent_rule(rule.inset)) : std::nullopt;
  const SortedGrid axes(grid);
  std::vector<Tally> tallies(worker_count(options.workers), Tally(axes.size));
  for_batches(turns.end - turns.first, options.workers, options.progress,
              [&](std::size_t first, std::size_t end, std::size_t worker) {
                ShotScorer scorer(gallery, rule, axes, tallies[worker], intent);
                for (std::size_t turn = first; turn < end; ++turn) scorer.score(turns.first + turn);
              });
  for (const Tally& other : std::span(tallies).subspan(1)) tallies[0].merge(other);
  tallies[0].integrate();
  std::vector<OutcomeCounts> counts = in_given_order(tallies[0], axes, grid);
  if (gallery.shots.intended.empty() && !intent) counts.resize(1);
  return counts;
}

std::vector<ShotGroup> group_shots(Gallery& gallery, const std::vector<std::string>& labels) {
  std::map<std::string_view, std::vector<std::uint32_t>> rows;
  for (const std::uint32_t row : gallery.order) rows[labels[row]].push_back(row);
  gallery.order.clear();
  std::vector<ShotGroup> groups;
  for (const auto& [label, members] : rows) {
    const std::size_t first = gallery.order.size();
    gallery.order.insert(gallery.order.end(), members.begin(), members.end());
    groups.push_back(
        {.label = std::string(label), .turns = {.first = first, .end = gallery.order.size()}});
  }
  return groups;
}

std::pair<double, double> wilson_interval(double successes, double trials) {
  constexpr double kZ = 1.959963984540054;
  const double middle = successes + kZ * kZ / 2;
  const double spread = kZ * std::sqrt(successes * (trials - successes) / trials + kZ * kZ / 4);
  const double scale = trials + kZ * kZ;
  return {successes == 0 ? 0 : (middle - spread) / scale,
          successes == trials ? 1 : (middle + spread) / scale};
}

}  // namespace tickproof::aim
