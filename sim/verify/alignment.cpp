// Rows fall into streams: one subject's events of one kind, one attacker's hits with one weapon.
// Rows that match on their tick pair off first. What is left of each stream is aligned by the
// cheapest edits, a window at a time. Last, pairs that cross are put in order if that shows one
// delay.
#include "sim/verify/alignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

using Kind = LogChange::Kind;
using Words = std::array<TextId, 2>;

struct Row {
  Words stream{};  ///< Who, and the kind of event or the weapon.
  Tick tick = 0;
  Words outcome{};            ///< To whom, and the detail or the sector.
  std::uint64_t numbers = 0;  ///< A hash, which tells apart rows that are otherwise alike.
  std::size_t index = 0;

  auto operator<=>(const Row&) const = default;
};
using Rows = std::vector<Row>;

/// Sorted.
Rows rows_of(const Table& table) {
  const Column* ticks = table.find("tick");
  if (ticks == nullptr || ticks->is_text()) return {};
  std::size_t count = ticks->size();
  for (const Column& column : table.columns) count = std::min(count, column.size());
  const auto names = table.name == "hits" ? std::array{"attacker", "weapon", "victim", "sector"}
                                          : std::array{"subject", "kind", "other", "detail"};
  std::array<const Column*, 4> words{};
  std::ranges::transform(names, words.begin(), [&](const char* name) { return table.find(name); });
  Rows rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto word = [&](const Column* column) {
      return column != nullptr && column->is_text() ? column->as<Texts>()[i] : TextId{0};
    };
    rows[i] = {.stream = {word(words[0]), word(words[1])},
               .tick = static_cast<Tick>(ticks->number(i)),
               .outcome = {word(words[2]), word(words[3])},
               .index = i};
    for (const Column& column : table.columns) {
      if (column.is_text()) continue;
      rows[i].numbers = std::rotl(rows[i].numbers * 0x9e3779b97f4a7c15U, 29) ^
                        std::bit_cast<std::uint64_t>(column.number(i));
    }
  }
  std::ranges::sort(rows);
  return rows;
}

/// Two rows that are the same happening.
struct Pair {
  Row now, was;
};

/// Pairs the rows in order, if each then moves by as much as the rest.
void try_one_shift(std::span<Pair> tangle, std::span<const Row> in_order) {
  const auto shift = [&](std::size_t i) { return in_order[i].tick - tangle[i].was.tick; };
  for (std::size_t i = 1; i < tangle.size(); ++i) {
    if (shift(i) != shift(0)) return;
  }
  for (std::size_t i = 0; i < tangle.size(); ++i) tangle[i].now = in_order[i];
}

/// `repeats` are pairs of rows that differ only in ticks and numbers, in the reference's order.
void untangle_repeats(std::span<Pair> repeats) {
  Rows in_order;
  Tick excess = 0;  // Of the ticks so far over the earliest as many: 0 where no pair crosses.
  Rows earliest(repeats.size());
  std::ranges::transform(repeats, earliest.begin(), &Pair::now);
  std::ranges::sort(earliest);
  for (std::size_t i = 0; i < repeats.size(); ++i) {
    in_order.push_back(repeats[i].now);
    excess += repeats[i].now.tick - earliest[i].tick;
    if (excess != 0) continue;
    std::ranges::sort(in_order);
    try_one_shift(repeats.first(i + 1).last(in_order.size()), in_order);
    in_order.clear();
  }
}

/// When repeats shift by their own gap, each falls on the tick of another and pairs with that one,
/// which leaves the first to leap over them all.
void untangle(std::span<Pair> pairs) {
  const auto sort_of = [](const Pair& pair) {
    return std::tie(pair.was.stream, pair.was.outcome, pair.now.outcome);
  };
  std::ranges::sort(pairs, {}, [&](const Pair& pair) {
    return std::tuple_cat(sort_of(pair), std::tie(pair.was));
  });
  while (!pairs.empty()) {
    std::size_t count = 1;
    while (count < pairs.size() && sort_of(pairs[count]) == sort_of(pairs[0])) ++count;
    untangle_repeats(std::exchange(pairs, pairs.subspan(count)).first(count));
  }
}

/// The cheapest edits that turn the start of one stretch of a stream into the start of another.
class Window {
 public:
  static constexpr std::size_t kRows = 24;
  enum class Step : std::uint8_t { pair, add, remove };

  /// The first steps. Later ones are left to the next window, which sees further.
  std::vector<Step> steps(std::span<const Row> now, std::span<const Row> was) {
    const std::size_t rows = std::min(now.size(), kRows);
    const std::size_t columns = std::min(was.size(), kRows);
    for (std::size_t i = rows + 1; i-- > 0;) {
      for (std::size_t j = columns + 1; j-- > 0;) cell(i, j) = best(now, was, i, j);
    }
    std::vector<Step> taken;
    for (std::size_t i = 0, j = 0; (i < rows || j < columns) && std::max(i, j) < kRows / 2;) {
      const Step step = taken.emplace_back(cell(i, j).step);
      i += step == Step::remove ? 0 : 1;
      j += step == Step::add ? 0 : 1;
    }
    return taken;
  }

 private:
  struct Cell {
    double cost = 0;
    Step step = Step::pair;
  };

  /// Adding or removing a row costs 1, and a pair always less than both.
  static std::optional<double> pairing_cost(const Row& now, const Row& was) {
    const auto apart = static_cast<double>(std::abs(now.tick - was.tick));
    if (now.outcome == was.outcome) return 0.5 + apart / (apart + 30);
    return apart == 0 ? std::optional(1.0) : std::nullopt;
  }

  Cell best(std::span<const Row> now, std::span<const Row> was, std::size_t i, std::size_t j) {
    const std::size_t ours = now.size() - i;
    const std::size_t theirs = was.size() - j;
    if (i == kRows || j == kRows || (ours == 0 && theirs == 0)) {
      // Beyond the window, hope that all pairs well that can.
      return {0.5 * static_cast<double>(std::min(ours, theirs)) +
              static_cast<double>(std::max(ours, theirs) - std::min(ours, theirs))};
    }
    Cell cheapest{std::numeric_limits<double>::infinity()};
    const auto offer = [&](double cost, Step step) {
      if (cost < cheapest.cost) cheapest = {cost, step};
    };
    if (const auto cost = ours > 0 && theirs > 0 ? pairing_cost(now[i], was[j]) : std::nullopt) {
      offer(*cost + cell(i + 1, j + 1).cost, Step::pair);
    }
    if (ours > 0) offer(1 + cell(i + 1, j).cost, Step::add);
    if (theirs > 0) offer(1 + cell(i, j + 1).cost, Step::remove);
    return cheapest;
  }

  Cell& cell(std::size_t i, std::size_t j) { return cells_[i * (kRows + 1) + j]; }

  std::array<Cell, (kRows + 1) * (kRows + 1)> cells_;
};

class Aligner {
 public:
  Aligner(const Table& now, const Table& was, const TextPool& texts, const Tolerances& tolerances)
      : table_(now.name), texts_(texts), now_(rows_of(now)), was_(rows_of(was)) {
    for (const Column& column : now.columns) {
      const Column* twin = was.find(column.name);
      if (column.name == "tick" || column.is_text() || twin == nullptr || twin->is_text()) continue;
      numbers_.push_back({&column, twin, tolerances.of(table_, column)});
    }
  }

  std::vector<LogChange> changes() {
    pair_off(
        [](const Row& row) { return std::tie(row.stream, row.tick, row.outcome, row.numbers); });
    pair_off([](const Row& row) { return std::tie(row.stream, row.tick, row.outcome); });
    std::span<const Row> now = now_;
    std::span<const Row> was = was_;
    while (!now.empty() || !was.empty()) {
      const bool is_ours = was.empty() || (!now.empty() && now[0].stream < was[0].stream);
      const Words stream = (is_ours ? now : was)[0].stream;
      edit(take_stream(now, stream), take_stream(was, stream));
    }
    untangle(pairs_);
    for (const Pair& pair : pairs_) compare(pair.now, pair.was);
    std::ranges::stable_sort(found_, {},
                             [](auto& one) { return std::pair(one.second.tick, one.first); });
    std::vector<LogChange> sorted;
    sorted.reserve(found_.size());
    for (auto& [index, change] : found_) sorted.push_back(std::move(change));
    return sorted;
  }

 private:
  struct Number {
    const Column* now;
    const Column* was;
    Tolerance tolerance;
  };

  static std::span<const Row> take_stream(std::span<const Row>& rows, const Words& stream) {
    std::size_t count = 0;
    while (count < rows.size() && rows[count].stream == stream) ++count;
    return std::exchange(rows, rows.subspan(count)).first(count);
  }

  /// Takes out the rows whose keys are equal, two by two.
  template <class Key>
  void pair_off(Key key) {
    Rows now_left;
    Rows was_left;
    auto was = was_.begin();
    for (const Row& row : now_) {
      while (was != was_.end() && key(*was) < key(row)) was_left.push_back(*was++);
      if (was != was_.end() && key(*was) == key(row)) {
        pairs_.push_back({row, *was++});
      } else {
        now_left.push_back(row);
      }
    }
    was_left.insert(was_left.end(), was, was_.end());
    now_ = std::move(now_left);
    was_ = std::move(was_left);
  }

  void edit(std::span<const Row> now, std::span<const Row> was) {
    using Step = Window::Step;
    while (!now.empty() || !was.empty()) {
      for (const Step step : window_.steps(now, was)) {
        if (step == Step::pair) pairs_.push_back({now[0], was[0]});
        if (step == Step::add) alone(now[0], Kind::added, "new");
        if (step == Step::remove) alone(was[0], Kind::removed, "missing");
        if (step != Step::remove) now = now.subspan(1);
        if (step != Step::add) was = was.subspan(1);
      }
    }
  }

  [[nodiscard]] bool is_hit() const { return table_ == "hits"; }

  /// " imp (head)"
  [[nodiscard]] std::string outcome_text(const Row& row) const {
    const std::string& other = texts_[row.outcome[0]];
    const std::string& detail = texts_[row.outcome[1]];
    return (other.empty() ? "" : " " + other) + (detail.empty() ? "" : " (" + detail + ")");
  }

  /// "player aim imp (head)", "player hit imp (front) with melee"
  [[nodiscard]] std::string row_text(const Row& row) const {
    const std::string& how = texts_[row.stream[1]];
    return std::string(
        trimmed(fmt::format("{} {}{}{}", texts_[row.stream[0]], is_hit() ? "hit" : how,
                            outcome_text(row), is_hit() && !how.empty() ? " with " + how : "")));
  }

  void add(const Row& row, LogChange change) {
    change.table = table_;
    change.subject = texts_[row.stream[0]];
    found_.emplace_back(row.index, std::move(change));
  }

  void alone(const Row& row, Kind kind, std::string_view word) {
    add(row, {.kind = kind,
              .tick = row.tick,
              .text = fmt::format("{} {}: {}", word, is_hit() ? "hit" : "event", row_text(row)),
              .is_outcome = true});
  }

  void compare(const Row& now, const Row& was) {
    LogChange change{.kind = Kind::renumbered,
                     .tick = std::min(now.tick, was.tick),
                     .shift = now.tick - was.tick};
    if (now.outcome != was.outcome) {
      const std::string before = outcome_text(was);
      change.kind = Kind::replaced;
      change.is_outcome = true;
      change.text = ", was" + (before.empty() ? " nothing" : before);
    } else if (change.shift != 0) {
      change.kind = Kind::moved;
      change.text = fmt::format(" comes {} {}, on tick {}, was {}",
                                counted(static_cast<std::size_t>(std::abs(change.shift)), "tick"),
                                change.shift > 0 ? "later" : "earlier", now.tick, was.tick);
    }
    add_numbers(now, was, change);
    if (change.text.empty()) return;
    change.text.insert(0, row_text(now));
    add(now, std::move(change));
  }

  /// Damage is an outcome. Any other number is told only if nothing else has been.
  void add_numbers(const Row& now, const Row& was, LogChange& change) const {
    for (const Number& number : numbers_) {
      const bool is_damage = number.now->name == "damage";
      if (!is_damage && !change.text.empty()) continue;
      const double value = number.now->number(now.index);
      const double reference = number.was->number(was.index);
      if (number.tolerance.admits(value, reference)) continue;
      change.text += fmt::format(": {} is {}, was {}", number.now->name, value, reference);
      change.is_outcome = change.is_outcome || is_damage;
    }
  }

  std::string table_;
  const TextPool& texts_;
  Rows now_, was_;  // Not yet paired.
  std::vector<Pair> pairs_;
  std::vector<Number> numbers_;
  Window window_;
  std::vector<std::pair<std::size_t, LogChange>> found_;  // With its row, which breaks ties.
};

}  // namespace

bool can_align(std::string_view table) { return table == "events" || table == "hits"; }

std::vector<LogChange> align_logs(const Table& now, const Table& was, const TextPool& texts,
                                  const Tolerances& tolerances) {
  return Aligner(now, was, texts, tolerances).changes();
}

}  // namespace tickproof
