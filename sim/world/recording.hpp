#pragma once

#include <span>

#include "sim/base/table.hpp"
#include "sim/world/world.hpp"

namespace tickproof {

/// The row just added to /bodies. Columns that are not set hold 0.
class BodyRow {
 public:
  explicit BodyRow(Table& bodies) : bodies_(&bodies) {}
  /// `column` is one of the mechanic's `body_columns`.
  BodyRow& set(std::string_view column, double value);

 private:
  Table* bodies_;
};

/// The rows made since they were last taken away: the record phase of a tick.
class Recording {
 public:
  /// With the tables and columns of the mechanics that `world` uses.
  explicit Recording(const World& world);

  /// Adds the tick that `world` has just made.
  void capture(const World& world);
  /// Adds what mechanics record once, at the end.
  void finish(const World& world);

  // For a mechanic's `record` and `finish`.
  BodyRow body(std::string_view name, std::string_view kind, const Vec3& place);
  /// `column` is one of the mechanic's `actor_columns`.
  void set(std::string_view column, ActorId actor, double value);
  /// One of the mechanic's `tables`; append the same number of rows to each of its columns.
  Table& table(std::string_view name);
  TextId text(std::string_view text) { return texts_.intern(text); }

  [[nodiscard]] std::span<const Table> tables() const { return tables_; }
  [[nodiscard]] const TextPool& texts() const { return texts_; }
  /// Roughly how much memory the rows take.
  [[nodiscard]] std::size_t cells() const;
  void clear_rows();

 private:
  void add_mechanics_columns(const MechanicType& type, std::size_t actors);
  void capture_actors(const World& world);
  TextId body_name(std::string_view name);

  std::vector<Table> tables_;
  TextPool texts_;
  Tick tick_ = 0;
  TextId last_name_ = 0, last_kind_ = 0;  // Of the latest body.
  std::vector<TextId> next_names_;        // By a body's name: the one that last came after it.
};

}  // namespace tickproof
