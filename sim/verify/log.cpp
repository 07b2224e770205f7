#include "sim/verify/log.hpp"

#include <algorithm>

namespace tickproof {

void LogSubject::add_column(const std::string& name) {
  if (!name.empty() && std::ranges::count(columns, name) == 0) columns.push_back(name);
}

const Track* Log::find(std::string_view actor) const {
  const auto found = std::ranges::find(tracks, actor, &Track::actor);
  return found == tracks.end() ? nullptr : &*found;
}

std::optional<std::size_t> Log::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name);
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

std::vector<double> Log::ticks() const {
  std::vector<double> all;
  for (const Track& track : tracks) all.insert(all.end(), track.ticks.begin(), track.ticks.end());
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

Table LogRows::until(Tick last_tick) const {
  const auto& ticks = table.at("tick").as<Integers>();
  const auto first = static_cast<std::size_t>(std::ranges::lower_bound(ticks, 0) - ticks.begin());
  const auto end =
      static_cast<std::size_t>(std::ranges::upper_bound(ticks, last_tick) - ticks.begin());
  Table kept{.name = table.name};
  for (const Column& column : table.columns) {
    kept.columns.emplace_back(column.layout()).append(column, first, end - first);
  }
  return kept;
}

}  // namespace tickproof
