// Actors and inputs from CSV files. Each row becomes the table that a user would have written, so
// that one set of checks serves both.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/csv.hpp"
#include "sim/base/text.hpp"
#include "sim/geometry/fit.hpp"
#include "sim/scenario/reader.hpp"

namespace tickproof {
namespace {

constexpr double kEmpty = std::numeric_limits<double>::quiet_NaN();

/// The columns that give one key: one for a number, several for a list.
struct NumberColumns {
  std::string key;
  std::vector<std::vector<double>> parts;

  /// Null if all its cells are empty. In a list, an empty cell is 0.
  [[nodiscard]] Value at(std::size_t row) const {
    if (std::ranges::all_of(parts, [=](auto& part) { return std::isnan(part[row]); })) return {};
    if (parts.size() == 1) return parts[0][row];
    Value::List list;
    for (const std::vector<double>& part : parts)
      list.emplace_back(std::isnan(part[row]) ? 0 : part[row]);
    return list;
  }
};

void set_numbers(Value& table, const std::vector<NumberColumns>& columns, std::size_t row) {
  for (const NumberColumns& column : columns) {
    if (Value value = column.at(row); !value.is_null()) table.set(column.key, std::move(value));
  }
}

void require_rows(const Sheet& sheet) {
  if (sheet.rows() == 0) throw InputError(sheet.place(), "this table has a header but no rows");
}

/// A press's own keys: a column for each, or `key_x` and `key_y` for a pair.
void add_arguments(Value& table, const Sheet& sheet, std::size_t row, const PressType& press,
                   std::map<std::string, std::vector<std::string>>& cache) {
  if (!press.arguments) return;
  const auto cell = [&](const std::string& column) {
    if (!cache.contains(column)) cache[column] = sheet.texts(column);
    std::string text = cache[column][row];
    std::ranges::replace(text, ',', '.');
    const std::optional<double> number = parse_number(text);
    return number ? Value(*number) : Value(text);
  };
  Cloned<Params> arguments = press.arguments;
  for (const std::string& key : Fields(*arguments).names()) {
    if (cell(key) != "") table.set(key, cell(key));
    if (cell(key + "_x") != "") table.set(key, Value::List{cell(key + "_x"), cell(key + "_y")});
  }
}

}  // namespace

std::vector<std::string> format_keys() {
  TableFormat format;
  return Fields(format).names();
}

TableFormat read_actor_format(const Value& entry) {
  TableFormat format;
  const Fields fields(format);
  for (const Field& field : fields.all()) {
    const Value* value = entry.find(field.name);
    if (value == nullptr) continue;
    if (field.name != "feet" && entry.find("table") == nullptr) {
      throw InputError(value->place, fmt::format("'{}' applies only to a 'table'", field.name));
    }
    field.read(*value);
  }
  validate_params(format, entry);
  return format;
}

void check_actor_tables(const Scenario& scenario) {
  for (const ActorTable& table : scenario.actor_tables) {
    require_same_north(scenario.level, table.format, table.place);
    if (table.format.allow_outside) continue;
    std::vector<Vec3> points;
    points.reserve(table.count);
    for (std::size_t row = 0; row < table.count; ++row) {
      points.push_back(scenario.setup.actors.at(table.first + row).position);
    }
    require_inside(*scenario.setup.level, points, table.place);
  }
}

std::vector<ActorSetup> read_actor_table(const FilePath& path, const ActorSetup& shared,
                                         const TableFormat& format, Assets& assets) {
  const std::vector<std::string> landmarks = their_landmarks({"x", "y"}, format);
  ConvertedSheet sheet(std::make_unique<CsvSheet>(path, assets, landmarks, limits::kActors),
                       format);
  format.check_renames(sheet.headers());
  if (format.feet) sheet.raise_from_feet(shared.size.z());
  require_rows(sheet);
  if (!sheet.has("name")) throw InputError(sheet.place(), "there is no column 'name'");
  NumberColumns position{"position"};
  NumberColumns size{"size"};
  NumberColumns velocity{"velocity"};
  for (int axis = 0; axis < (shared.world == WorldKind::pixel ? 2 : 3); ++axis) {
    const std::string letter(1, "xyz"[axis]);
    position.parts.push_back(sheet.numbers(letter));
    size.parts.push_back(sheet.numbers("size_" + letter, shared.size[axis]));
    velocity.parts.push_back(sheet.numbers("v" + letter, shared.velocity[axis]));
  }
  std::vector<NumberColumns> numbers{position, size, velocity};
  for (const char* key : {"yaw", "pitch", "health"})
    numbers.push_back({key, {sheet.numbers(key, kEmpty)}});
  const std::vector<std::string> names = sheet.texts("name");
  const std::vector<std::string> teams = sheet.texts("team");

  std::vector<ActorSetup> actors(sheet.rows(), shared);
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    Value table = Value::Map{{"name", names[row]}};
    if (!teams[row].empty()) table.set("team", teams[row]);
    set_numbers(table, numbers, row);
    read_fields(table.written_at(sheet.place(row)), actors[row]);
    actors[row].written = std::make_shared<const Value>(std::move(table));
  }
  return actors;
}

std::vector<Input> read_input_table(const Input& entry, const Registry& registry, Assets& assets) {
  const auto* given =
      entry.arguments ? dynamic_cast<const TableFormat*>(&*entry.arguments) : nullptr;
  const TableFormat format = given != nullptr ? *given : TableFormat();
  validate_params(format, entry.written);
  const ConvertedSheet sheet(entry.table, assets, {"tick", "time"}, format);
  format.check_renames(sheet.headers());
  require_rows(sheet);
  if (sheet.has("pitch") && !sheet.has("yaw")) {
    throw InputError(sheet.place(), "a 'pitch' column needs a 'yaw' column");
  }
  for (const std::string& column : sheet.columns()) {
    if (registry.find_press(column) == nullptr) continue;
    throw InputError(sheet.place(),
                     fmt::format("a column named '{0}' would be ignored; write {0} in a 'press' "
                                 "column, on the rows where it is pressed",
                                 column));
  }
  const auto optional = [&](const char* column) { return sheet.numbers(column, kEmpty); };
  const NumberColumns moment = sheet.has("tick") ? NumberColumns{"tick", {sheet.numbers("tick")}}
                                                 : NumberColumns{"at", {sheet.numbers("time")}};
  const std::vector<NumberColumns> controls{{"move", {optional("forward"), optional("left")}},
                                            {"turn", {optional("turn")}},
                                            {"look", {optional("yaw"), optional("pitch")}}};
  const std::vector<std::string> actors = sheet.texts("actor");
  const std::vector<std::string> presses = sheet.texts("press");
  std::map<std::string, std::vector<std::string>> argument_columns;

  std::vector<Input> inputs;
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    Value table = Value::Map();
    set_numbers(table, controls, row);
    if (!presses[row].empty()) table.set("press", lower_case(presses[row]));
    if (table.as<Value::Map>().empty()) continue;
    if (const PressType* press = registry.find_press(lower_case(presses[row]))) {
      add_arguments(table, sheet, row, *press, argument_columns);
    }
    table.set(moment.key, moment.at(row));
    table.set("actor", actors[row].empty() ? entry.actor : actors[row]);
    Input& input = inputs.emplace_back(read_input(table.written_at(sheet.place(row)), registry));
    validate_params(input, table);
    input.may_refuse = true;
    input.written = Value().written_at(table.place);
  }
  if (inputs.empty()) {
    throw InputError(sheet.place(),
                     "no row has an input; the columns that give one are forward, "
                     "left, turn, yaw, pitch and press");
  }
  return inputs;
}

}  // namespace tickproof
