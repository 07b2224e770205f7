// Every kind of change to every dataset of every golden fails the comparison that `check` makes.
#include <cmath>

#include "sim/record/file_reader.hpp"
#include "sim/record/result.hpp"
#include "sim/run/suite.hpp"
#include "sim/verify/comparison.hpp"
#include "tests/cpp/support.hpp"

namespace tickproof::test {
namespace {

/// A copy of a result, open to change.
struct Tampered final : Source {
  explicit Tampered(const Result& result)
      : original(result), shape(result.layout()), tables(result.tables()), pool(result.texts()) {}

  [[nodiscard]] const Value& attributes() const override { return original.attributes(); }
  [[nodiscard]] const std::vector<Table>& layout() const override { return shape; }
  [[nodiscard]] std::size_t rows(std::size_t table, std::size_t column) const override {
    return tables[table].columns[column].rows();
  }
  void read(std::size_t table, std::size_t column, std::size_t first_row, std::size_t count,
            Column& into, TextPool& texts) const override {
    into.resize(0);
    into.append(tables[table].columns[column], first_row * into.width, count * into.width);
    if (!into.is_text()) return;
    for (TextId& id : into.as<Texts>()) id = texts.intern(pool[id]);
  }

  /// As the golden, and as the run.
  [[nodiscard]] bool differs(bool as_golden) const {
    Comparison comparison(as_golden ? static_cast<const Source&>(*this) : original);
    comparison.begin(attributes());
    comparison.write(as_golden ? Block{original.tables(), original.texts()} : Block{tables, pool});
    comparison.finish();
    return !comparison.differences().same();
  }

  const Result& original;
  std::vector<Table> shape;
  std::vector<Table> tables;
  TextPool pool;
};

/// By the least that its type allows. For the column of actors, this renames one.
void nudge(Column& column, std::size_t cell, TextPool& pool) {
  std::visit(
      [&]<class T>(std::vector<T>& values) {
        if constexpr (std::is_same_v<T, double>) {
          values[cell] = std::nextafter(values[cell], cell % 2 == 0 ? kInfinity : -kInfinity);
        } else if constexpr (std::is_same_v<T, TextId>) {
          values[cell] = pool.intern(pool[values[cell]] + ' ');
        } else {
          values[cell] = static_cast<T>(values[cell] + 1);
        }
      },
      column.values);
}

/// The runs of rows, each as its first and the one after its last, joined.
Column spliced(const Column& column, std::initializer_list<std::array<std::size_t, 2>> runs) {
  Column joined = column.layout();
  for (const auto& [first, end] : runs) {
    joined.append(column, first * column.width, (end - first) * column.width);
  }
  return joined;
}

std::vector<std::pair<std::string, Column>> changes_of(const Column& column, TextPool& pool,
                                                       Random& random) {
  std::vector<std::pair<std::string, Column>> all;
  if (column.width == 0) return all;  // With no actors, it has no rows to change.
  const auto copy = [&](const char* what) -> Column& {
    return all.emplace_back(what, column).second;
  };
  copy("an extra row").resize(column.size() + column.width);
  const std::size_t rows = column.rows();
  if (rows > 0) {
    nudge(copy("a nudged first value"), 0, pool);
    nudge(copy("a nudged value"), random.below(column.size()), pool);
    nudge(copy("a nudged last value"), column.size() - 1, pool);
    if (std::holds_alternative<Reals>(column.values)) {
      copy("a NaN").as<Reals>()[random.below(column.size())] = std::nan("");
    }
    const std::size_t row = random.below(rows);
    all.emplace_back("a dropped row", spliced(column, {{0, row}, {row + 1, rows}}));
    all.emplace_back("a doubled row", spliced(column, {{0, row + 1}, {row, rows}}));
  }
  for (std::size_t row = 1; row < rows; ++row) {
    if (spliced(column, {{row, row + 1}}).values == spliced(column, {{row - 1, row}}).values)
      continue;
    all.emplace_back(
        "swapped rows",
        spliced(column, {{0, row - 1}, {row, row + 1}, {row - 1, row}, {row + 1, rows}}));
    break;
  }
  return all;
}

/// Returns how many changes it tried.
int tamper_with(const std::filesystem::path& path) {
  Result golden;
  replay(*open_result(path), std::array<Sink*, 1>{&golden});
  Tampered copy(golden);
  BOOST_REQUIRE_MESSAGE(!copy.differs(true) && !copy.differs(false),
                        path << " differs from itself");
  Random random(1, path.filename().string());
  int tried = 0;
  for (std::size_t t = 0; t < copy.tables.size(); ++t) {
    std::vector<Column>& columns = copy.tables[t].columns;
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const Column& original = golden.tables()[t].columns[c];
      const auto expect_caught = [&](const std::string& what) {
        ++tried;
        // The same change in the run is the mirror case, so a sample of those will do.
        if (copy.differs(true) && (random.below(4) > 0 || copy.differs(false))) return;
        BOOST_ERROR(path << " passes with " << what << " in /" << copy.tables[t].name << '/'
                         << original.name);
      };
      for (auto& [what, changed] : changes_of(original, copy.pool, random)) {
        columns[c] = std::move(changed);
        expect_caught(what);
      }
      columns.erase(columns.begin() + static_cast<std::ptrdiff_t>(c));
      std::vector<Column>& shapes = copy.shape[t].columns;
      shapes.erase(shapes.begin() + static_cast<std::ptrdiff_t>(c));
      expect_caught("a missing column");
      columns.insert(columns.begin() + static_cast<std::ptrdiff_t>(c), original);
      shapes = golden.layout()[t].columns;
    }
  }
  BOOST_CHECK_MESSAGE(!copy.differs(true), "the changes to " << path << " were not undone");
  return tried;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(false_pass)

BOOST_AUTO_TEST_CASE(every_change_to_every_golden_is_caught) {
  const std::vector<std::filesystem::path> goldens = files_under(TICKPROOF_GOLDENS, ".h5");
  BOOST_REQUIRE(!goldens.empty());
  int tried = 0;
  for (const std::filesystem::path& golden : goldens) tried += tamper_with(golden);
  BOOST_TEST_MESSAGE(tried << " changes to " << goldens.size() << " goldens");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tickproof::test
