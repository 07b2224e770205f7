#include "python/bindings/convert.hpp"

#include <fmt/core.h>

#include "sim/base/csv.hpp"
#include "sim/base/text.hpp"
#include "sim/mechanics/builtin.hpp"

namespace tickproof::python {
namespace {

/// Reads a data frame's columns only when asked, through `Columns`.
class FrameSheet final : public Sheet {
 public:
  explicit FrameSheet(py::object columns)
      : frame_(std::move(columns)),
        label_(frame_.attr("label").cast<std::string>()),
        rows_(frame_.attr("rows").cast<std::size_t>()) {
    for (const py::handle name : frame_.attr("names"))
      keys_.push_back(column_key(name.cast<std::string>()));
  }

  [[nodiscard]] std::size_t rows() const override { return rows_; }
  [[nodiscard]] const std::vector<std::string>& columns() const override { return keys_; }
  [[nodiscard]] Place place() const override { return Place::named(label_); }
  [[nodiscard]] Place place(std::size_t row) const override {
    return Place::named(fmt::format("{}, row {}", label_, row));
  }

 private:
  [[nodiscard]] std::vector<double> read_numbers(std::size_t column) const override {
    const py::array_t<double, py::array::c_style> array(frame_.attr("numbers")(column));
    return {array.data(), array.data() + array.size()};
  }

  [[nodiscard]] std::vector<std::string> read_texts(std::size_t column) const override {
    auto texts = frame_.attr("texts")(column).cast<std::vector<std::string>>();
    for (std::string& text : texts) text = std::string(trimmed(text));
    return texts;
  }

  py::object frame_;
  std::string label_;
  std::size_t rows_;
  std::vector<std::string> keys_;
};

Value to_value(py::handle object, int depth) {
  if (depth > limits::kNesting) throw InputError("a value is nested too deeply");
  if (object.is_none()) return {};
  if (py::isinstance<py::bool_>(object)) return object.cast<bool>();
  if (py::isinstance<py::float_>(object)) return object.cast<double>();
  if (py::isinstance<py::str>(object)) return object.cast<std::string>();
  if (py::isinstance<py::int_>(object)) {
    if (object.attr("bit_length")().cast<int>() < 64) return object.cast<std::int64_t>();
    throw InputError("a whole number is too large");
  }
  if (py::hasattr(object, "tolist")) return to_value(object.attr("tolist")(), depth + 1);
  if (py::hasattr(object, "__fspath__")) return to_value(object.attr("__fspath__")(), depth + 1);
  if (py::isinstance<py::dict>(object)) {
    Value::Map map;
    for (const auto& [key, member] : object.cast<py::dict>())
      map.emplace_back(py::str(key), to_value(member, depth + 1));
    return map;
  }
  if (py::isinstance<py::list>(object) || py::isinstance<py::tuple>(object)) {
    Value::List list;
    for (const py::handle item : object) list.push_back(to_value(item, depth + 1));
    return list;
  }
  throw InputError(
      fmt::format("{} cannot be a scenario's value", py::repr(object).cast<std::string>()));
}

}  // namespace

Value to_value(py::handle object) { return to_value(object, 0); }

py::object to_python(const Value& value) {
  return std::visit(
      []<class T>(const T& data) -> py::object {
        if constexpr (std::is_same_v<T, Value::Map>) {
          py::dict map;
          for (const auto& [key, member] : data) map[py::str(key)] = to_python(member);
          return map;
        } else if constexpr (std::is_same_v<T, Value::List>) {
          py::list list;
          for (const Value& item : data) list.append(to_python(item));
          return list;
        } else {
          return py::cast(data);
        }
      },
      value.data);
}

std::vector<Override> to_overrides(const py::dict& paths) {
  std::vector<Override> overrides;
  for (const auto& [path, value] : paths) overrides.emplace_back(py::str(path), to_value(value));
  return overrides;
}

std::unique_ptr<Sheet> to_sheet(const py::object& table,
                                const std::vector<std::string>& landmarks) {
  const auto files = std::make_shared<Assets::Bundle>();
  std::string path;
  if (py::isinstance<py::tuple>(table)) {
    path = files->insert(table.cast<std::pair<std::string, std::string>>()).first->first;
  } else if (py::isinstance<py::str>(table)) {
    path = table.cast<std::string>();
  } else {
    return std::make_unique<FrameSheet>(table);
  }
  Assets assets(files);
  return std::make_unique<CsvSheet>(given_path(path), assets, landmarks);
}

std::shared_ptr<const Registry>& registry() {
  static auto current = std::make_shared<const Registry>(builtin_mechanics());
  return current;
}

}  // namespace tickproof::python
