#pragma once

#include "sim/base/table_format.hpp"
#include "sim/geometry/level_params.hpp"
#include "sim/scenario/hunt_params.hpp"
#include "sim/verify/expectation.hpp"

namespace tickproof {

class LevelCache;

/// A new value for a path such as "player.autoaim.width", "plate1.open" or "tick_rate".
struct Override {
  Override(std::string to_path, Value new_value);
  /// From "PATH=VALUE".
  static Override parse(std::string_view assignment);

  std::string path;
  Value value;
};

/// The actors that came from one CSV file.
struct ActorTable {
  Place place;
  TableFormat format;
  std::size_t first = 0;
  std::size_t count = 0;
};

/// A scenario file, read and checked.
struct Scenario {
  std::string file;
  std::shared_ptr<const Registry> registry;
  Setup setup;
  LevelParams level;
  std::vector<Expectation> expectations;
  HuntParams hunt;
  std::vector<Override> overrides;
  Assets assets;
  std::shared_ptr<const Value> written;   ///< The document, for the places of errors.
  std::shared_ptr<const Value> unplaced;  ///< If it names nodes: before they became numbers.
  std::vector<ActorTable> actor_tables;
  std::shared_ptr<LevelCache> levels;  ///< Shared with the rest of its suite, if it is in one.
};

Scenario load_scenario(const std::string& file, std::shared_ptr<const Registry> registry,
                       std::span<const Override> overrides = {}, Assets assets = {},
                       std::shared_ptr<LevelCache> levels = {});

/// From text, as if it were in `file`.
Scenario parse_scenario(std::string_view text, const std::string& file,
                        std::shared_ptr<const Registry> registry,
                        std::span<const Override> overrides = {}, Assets assets = {});

/// Shares the level, and all else that the overrides leave alone.
Scenario with_overrides(Scenario scenario, std::span<const Override> overrides);

/// The scenario as a document, with overrides applied and every default written out.
Value resolved(const Scenario& scenario);

/// A result file's root attributes.
Value provenance(const Scenario& scenario);

}  // namespace tickproof
