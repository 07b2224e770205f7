#include "sim/base/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "sim/base/error.hpp"

namespace tickproof {

TextId TextPool::intern(std::string_view text) {
  if (text.empty()) return 0;
  if (const auto known = ids_.find(text); known != ids_.end()) return known->second;
  const auto id = static_cast<TextId>(texts_.size());
  ids_.emplace(texts_.emplace_back(text), id);
  return id;
}

void TextPool::catch_up_with(const TextPool& original) {
  for (const std::string& text : std::span(original.texts_).subspan(texts_.size())) intern(text);
}

std::size_t Column::size() const {
  return std::visit([](const auto& items) { return items.size(); }, values);
}

double Column::number(std::size_t index) const {
  return std::visit([=](const auto& items) { return static_cast<double>(items[index]); }, values);
}

void Column::resize(std::size_t count) {
  std::visit([=](auto& items) { items.resize(count); }, values);
}

void Column::append(const Column& other, std::size_t first, std::size_t count) {
  std::visit(
      [&]<class T>(T& items) {
        const auto added = std::span(other.as<T>()).subspan(first, count);
        items.insert(items.end(), added.begin(), added.end());
      },
      values);
}

Column Column::layout() const {
  return {.name = name,
          .unit = unit,
          .values = std::visit([]<class T>(const T&) { return Values(T()); }, values),
          .row_axis = row_axis,
          .width_axis = width_axis,
          .width = width};
}

const Column* Table::find(std::string_view column) const {
  const auto found = std::ranges::find(columns, column, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

Column* Table::find(std::string_view column) {
  return const_cast<Column*>(std::as_const(*this).find(column));
}

const Column& Table::at(std::string_view column) const {
  if (const Column* found = find(column)) return *found;
  throw InputError(fmt::format("the result has no column /{}/{}", name, column));
}

void Table::clear_rows() {
  for (Column& column : columns) column.resize(0);
}

}  // namespace tickproof
