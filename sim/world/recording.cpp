#include "sim/world/recording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickproof {
namespace {

enum TableIndex : std::uint8_t { kTrajectory, kHits, kEvents, kBodies };
enum TrajectoryIndex : std::uint8_t {
  kTick,
  kTime,
  kActor,
  kFirstReal,
  kGrounded = kFirstReal + 9
};

constexpr std::size_t kCommonBodyColumns = 6;

Column ticks() { return {.name = "tick", .values = Integers()}; }
Column words(std::string name) { return {.name = std::move(name), .values = Texts()}; }
Column reals(std::string name, std::string unit) {
  return {.name = std::move(name), .unit = std::move(unit)};
}

Column by_actor(Column column, std::size_t actors) {
  column.width_axis = "actor";
  column.width = actors;
  return column;
}

template <class... Columns>
Table table_of(std::string name, Columns... columns) {
  Table table{.name = std::move(name)};
  table.columns.reserve(sizeof...(columns));
  (table.columns.push_back(std::move(columns)), ...);
  return table;
}

// Adding 0.0 turns -0 into 0, so that equal values have equal bits.
inline void put(Column& column, double value) {
  const double stored = value + 0.0;
  column.as<Reals>().push_back(stored);
}
inline void put(Column& column, Tick value) { column.as<Integers>().push_back(value); }
inline void put(Column& column, TextId value) { column.as<Texts>().push_back(value); }

/// Appends to a table's first columns, in order.
template <class... Values>
void put_row(Table& table, Values... values) {
  std::size_t column = 0;
  (put(table.columns[column++], values), ...);
}

/// Looks from the column `first` on.
Column& declared(Table& table, std::size_t first, std::string_view name) {
  for (Column& column : std::span(table.columns).subspan(first)) {
    // Comparing the last letter first saves most calls of memcmp.
    if (column.name.ends_with(name.empty() ? ' ' : name.back()) && column.name == name)
      return column;
  }
  throw InputError(
      fmt::format("a mechanic records /{}/{}, which its type does not declare", table.name, name));
}

}  // namespace

BodyRow& BodyRow::set(std::string_view column, double value) {
  declared(*bodies_, kCommonBodyColumns, column).as<Reals>().back() = value + 0.0;
  return *this;
}

Recording::Recording(const World& world) {
  const std::string length = world.settings().world == WorldKind::pixel ? "pixels" : "units";
  const std::string speed = length + "/s";
  const std::size_t actors = world.actors().size();
  const auto state = [&](const char* name, const std::string& unit) {
    return by_actor(reals(name, unit), actors);
  };
  const Column x = reals("x", length);
  const Column y = reals("y", length);
  const Column z = reals("z", length);
  tables_.reserve(4);
  tables_.push_back(table_of(
      "trajectory", ticks(), reals("time", "s"),
      Column{.name = "actor", .values = Texts(), .row_axis = "actor"}, state("x", length),
      state("y", length), state("z", length), state("vx", speed), state("vy", speed),
      state("vz", speed), state("yaw", "deg"), state("pitch", "deg"), state("health", "points"),
      by_actor({.name = "grounded", .unit = "1", .values = Bytes()}, actors)));
  tables_.push_back(table_of("hits", ticks(), words("attacker"), words("victim"), words("weapon"),
                             reals("damage", "points"), x, y, z, words("sector")));
  tables_.push_back(table_of("events", ticks(), words("kind"), words("subject"), words("other"),
                             words("detail"), reals("value", ""), x, y, z));
  tables_.push_back(table_of("bodies", ticks(), words("name"), words("kind"), x, y, z));

  const MechanicType* previous = nullptr;
  for (const MechanicSetup& used : world.setup().mechanics) {
    if (used.type.get() != previous) add_mechanics_columns(*used.type, actors);
    previous = used.type.get();
  }
  for (const Actor& actor : world.actors()) {
    put(tables_[kTrajectory].columns[kActor], text(actor.name));
  }
}

void Recording::add_mechanics_columns(const MechanicType& type, std::size_t actors) {
  const auto add_once = [](Table& table, Column column) {
    if (table.find(column.name) == nullptr) table.columns.push_back(std::move(column));
  };
  for (const ColumnType& column : type.actor_columns) {
    add_once(tables_[kTrajectory], by_actor(reals(column.name, column.unit), actors));
  }
  for (const ColumnType& column : type.body_columns) {
    add_once(tables_[kBodies], reals(column.name, column.unit));
  }
  for (const Table& table : type.tables) {
    if (std::ranges::count(tables_, table.name, &Table::name) == 0) tables_.push_back(table);
  }
}

void Recording::capture(const World& world) {
  tick_ = world.tick();
  capture_actors(world);
  // Braces fix the order in which texts get their ids.
  for (const Hit& hit : world.hits()) {
    const std::array names{text(world.attacker_of(hit)), text(world.actor(hit.victim).name),
                           text(hit.weapon), text(hit.sector)};
    put_row(tables_[kHits], tick_, names[0], names[1], names[2], hit.damage, hit.place.x(),
            hit.place.y(), hit.place.z(), names[3]);
  }
  for (const Event& event : world.events()) {
    const std::array names{text(event.kind), text(event.subject), text(event.other),
                           text(event.detail)};
    put_row(tables_[kEvents], tick_, names[0], names[1], names[2], names[3], event.value,
            event.place.x(), event.place.y(), event.place.z());
  }
  for (const std::size_t index : world.mechanics_with(Hook::record)) {
    world.mechanics()[index]->record(world, *this);
  }
}

void Recording::capture_actors(const World& world) {
  std::vector<Column>& columns = tables_[kTrajectory].columns;
  put_row(tables_[kTrajectory], tick_, world.clock().seconds(tick_));
  const std::size_t first = columns[kGrounded].size();
  for (Column& column : std::span(columns).subspan(kFirstReal)) {
    column.resize(first + world.actors().size());
  }
  std::array<double*, kGrounded - kFirstReal> out{};
  for (std::size_t i = 0; i < out.size(); ++i) out[i] = columns[kFirstReal + i].as<Reals>().data();
  auto& grounded = columns[kGrounded].as<Bytes>();
  std::size_t cell = first;
  for (const Actor& actor : world.actors()) {
    const std::array state{actor.position.x(), actor.position.y(), actor.position.z(),
                           actor.velocity.x(), actor.velocity.y(), actor.velocity.z(),
                           actor.yaw,          actor.pitch,        actor.health};
    for (std::size_t i = 0; i < out.size(); ++i) out[i][cell] = state[i] + 0.0;
    grounded[cell++] = actor.grounded ? 1 : 0;
  }
}

void Recording::finish(const World& world) {
  for (const Cloned<Mechanic>& mechanic : world.mechanics()) mechanic->finish(world, *this);
}

// Bodies mostly come in the same order as on the tick before. With thousands of them, that guess is
// much cheaper than a search.
TextId Recording::body_name(std::string_view name) {
  if (last_name_ >= next_names_.size()) next_names_.resize(texts_.all().size());
  TextId& guess = next_names_[last_name_];
  if (texts_[guess] != name) guess = text(name);
  return last_name_ = guess;
}

BodyRow Recording::body(std::string_view name, std::string_view kind, const Vec3& place) {
  Table& bodies = tables_[kBodies];
  const TextId name_id = body_name(name);
  if (texts_[last_kind_] != kind) last_kind_ = text(kind);
  put_row(bodies, tick_, name_id, last_kind_, place.x(), place.y(), place.z());
  for (Column& column : std::span(bodies.columns).subspan(kCommonBodyColumns)) put(column, 0.0);
  return BodyRow(bodies);
}

void Recording::set(std::string_view column, ActorId actor, double value) {
  Column& found = declared(tables_[kTrajectory], kFirstReal, column);
  found.as<Reals>()[found.size() - found.width + actor] = value + 0.0;
}

Table& Recording::table(std::string_view name) {
  const auto found = std::ranges::find(tables_, name, &Table::name);
  if (found != tables_.end()) return *found;
  throw InputError(fmt::format("a mechanic records /{}, which its type does not declare", name));
}

std::size_t Recording::cells() const {
  std::size_t count = 0;
  for (const Table& table : tables_) {
    count += table.columns.back().size() * table.columns.size();
  }
  return count;
}

void Recording::clear_rows() {
  for (Table& table : tables_) table.clear_rows();
}

}  // namespace tickproof
