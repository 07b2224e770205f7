#include "sim/report/packing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "sim/run/stored_level.hpp"
#include "sim/scenario/document.hpp"

namespace tickproof {
namespace {

static_assert(std::endian::native == std::endian::little, "as typed arrays in browsers are");

constexpr std::size_t kMostValues = 6'000'000;    // of one result in a page
constexpr std::size_t kMostExactValues = 50'000;  // of one column; longer ones keep 7 digits

std::string base64(std::span<const std::byte> bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  text.reserve(bytes.size() / 3 * 4 + 4);
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    unsigned bits = 0;
    for (std::size_t k = 0; k < count; ++k)
      bits |= std::to_integer<unsigned>(bytes[i + k]) << (16 - 8 * k);
    for (std::size_t k = 0; k < 4; ++k)
      text += k <= count ? kDigits[(bits >> (18 - 6 * k)) & 63U] : '=';
  }
  return text;
}

template <class T>
Value packed_as(const char* type, const Reals& values, double offset) {
  std::vector<T> narrow(values.size());
  std::ranges::transform(values, narrow.begin(),
                         [=](double one) { return static_cast<T>(one - offset); });
  return Value::Map{{"type", type},
                    {"count", values.size()},
                    {"offset", offset},
                    {"data", base64(std::as_bytes(std::span(narrow)))}};
}

/// In the smallest type that holds them.
Value pack_numbers(const Reals& values) {
  const auto all = [&](auto holds) { return std::ranges::all_of(values, holds); };
  const double first = !values.empty() && std::isfinite(values[0]) ? values[0] : 0;
  if (all([=](double one) { return one == first; })) {
    return Value::Map{{"type", "constant"}, {"count", values.size()}, {"offset", first}};
  }
  if (all([](double one) { return one >= 0 && one < 256 && one == std::floor(one); })) {
    return packed_as<std::uint8_t>("Uint8", values, 0);
  }
  if (all([](double one) { return one == static_cast<float>(one); })) {
    return packed_as<float>("Float32", values, 0);
  }
  // From the first value, so that a scene far from the origin keeps its digits.
  return values.size() > kMostExactValues ? packed_as<float>("Float32", values, first)
                                          : packed_as<double>("Float64", values, 0);
}

Column read_rows(const Source& result, Source::Position at, std::size_t first, std::size_t end,
                 TextPool& texts) {
  Column column = result.layout()[at.table].columns[at.column];
  end = std::min(end, result.rows(at.table, at.column));
  first = std::min(first, end);
  result.read(at.table, at.column, first, end - first, column, texts);
  return column;
}

Tick tick_in_row(const Source& result, Source::Position ticks, std::size_t row) {
  TextPool unused;
  return static_cast<Tick>(read_rows(result, ticks, row, row + 1, unused).number(0));
}

/// The first row on or after `tick`.
std::size_t row_of_tick(const Source& result, Source::Position ticks, Tick tick) {
  std::size_t low = 0;
  for (std::size_t high = result.rows(ticks.table, ticks.column); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    if (tick_in_row(result, ticks, middle) < tick) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Value pack_column(const Column& column) {
  Reals values(column.size());
  std::visit([&](const auto& items) { std::ranges::copy(items, values.begin()); }, column.values);
  Value packed = pack_numbers(values);
  packed.set("unit", column.unit);
  packed.set("isText", column.is_text());
  packed.set("isMatrix", column.is_matrix());
  return packed;
}

Value pack_table(const Source& result, Source::Position ticks, const TickRange& range,
                 TextPool& texts) {
  const Table& layout = result.layout()[ticks.table];
  // The terrain on any tick is the sum of all the edits before it.
  const std::size_t first = layout.name == "edits" ? 0 : row_of_tick(result, ticks, range.first);
  const std::size_t end = row_of_tick(result, ticks, range.last + 1);
  Value table = Value::Map();
  for (std::size_t c = 0; c < layout.columns.size(); ++c) {
    const bool by_tick = layout.columns[c].row_axis == "tick";
    table.set(layout.columns[c].name,
              pack_column(read_rows(result, {ticks.table, c}, by_tick ? first : 0,
                                    by_tick ? end : SIZE_MAX, texts)));
  }
  return table;
}

/// The lengths of its runs of pixels, row after row: empty, solid, empty and so on.
Value pack_terrain(const Source& result, Source::Position at) {
  constexpr std::size_t kRowsAtOnce = 64;
  const std::size_t height = result.rows(at.table, at.column);
  Reals runs{0};
  TextPool unused;
  for (std::size_t y = 0; y < height; y += kRowsAtOnce) {
    const Column rows = read_rows(result, at, y, y + kRowsAtOnce, unused);
    std::visit(
        [&](const auto& pixels) {
          for (const auto pixel : pixels) {
            if ((pixel != 0) != (runs.size() % 2 == 0)) runs.push_back(0);
            ++runs.back();
          }
        },
        rows.values);
  }
  return Value::Map{{"width", result.layout()[at.table].columns[at.column].width},
                    {"height", height},
                    {"runs", pack_numbers(runs)}};
}

}  // namespace

TickRange ticks_of(const Source& result, const std::string& title) {
  const std::optional<Source::Position> ticks = result.locate("trajectory", "tick");
  const std::size_t rows = ticks ? result.rows(ticks->table, ticks->column) : 0;
  if (!ticks || rows == 0)
    throw InputError(Place::named(title), "this file has no trajectory to replay");
  const TickRange range{tick_in_row(result, *ticks, 0), tick_in_row(result, *ticks, rows - 1)};
  if (range.last < range.first) throw InputError(Place::named(title), "its ticks are out of order");
  return range;
}

TickRange ticks_that_fit(const Source& result, const TickRange& whole, Tick centre) {
  const auto values_in = [&](const TickRange& range) {
    std::size_t values = 0;
    for (const Table& table : result.layout()) {
      const std::optional<Source::Position> ticks = result.locate(table.name, "tick");
      if (!ticks) continue;
      const std::size_t rows =
          row_of_tick(result, *ticks, range.last + 1) - row_of_tick(result, *ticks, range.first);
      for (const Column& column : table.columns) values += rows * column.width;
    }
    return values;
  };
  TickRange range = whole;
  while (range.last > range.first && values_in(range) > kMostValues) {
    const Tick length = (range.last - range.first) * 3 / 4;
    range.first = std::clamp(centre - length / 2, whole.first, whole.last - length);
    range.last = range.first + length;
  }
  return range;
}

Column read_ticks(const Source& result, std::string_view table, std::string_view column,
                  const TickRange& range, TextPool& texts) {
  const std::optional<Source::Position> at = result.locate(table, column);
  const std::optional<Source::Position> ticks = result.locate(table, "tick");
  if (!at || !ticks) return {};
  return read_rows(result, *at, row_of_tick(result, *ticks, range.first),
                   row_of_tick(result, *ticks, range.last + 1), texts);
}

Value pack_result(const Source& result, const TickRange& ticks) {
  TextPool texts;
  Value tables = Value::Map();
  for (const Table& table : result.layout()) {
    if (const auto at = result.locate(table.name, "tick")) {
      tables.set(table.name, pack_table(result, *at, ticks, texts));
    }
  }
  Value packed;
  packed.set("scenario", attribute_document(result.attributes(), "scenario"));
  packed.set("tables", std::move(tables));
  packed.set("texts", Value::List(texts.all().begin(), texts.all().end()));
  if (const auto at = result.locate("terrain", "initial"))
    packed.set("terrain", pack_terrain(result, *at));
  return packed;
}

Value pack_mesh(const Mesh& mesh, std::vector<std::string>& notes) {
  if (mesh.size() > kResultTriangles) {
    notes.push_back(fmt::format("The level is not shown: it has {} triangles, and a page holds {}.",
                                mesh.size(), kResultTriangles));
    return Value::List(3, pack_numbers({}));
  }
  Value::List axes;
  for (const int axis : {0, 1, 2}) {
    Reals values;
    for (const Triangle& one : mesh)
      values.insert(values.end(), {one.a[axis], one.b[axis], one.c[axis]});
    axes.push_back(pack_numbers(values));
  }
  return axes;
}

}  // namespace tickproof
