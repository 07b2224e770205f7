#include "sim/record/result.hpp"

#include <fmt/core.h>

#include "sim/base/huge_pages.hpp"

namespace tickproof {

void Result::write(const Block& block) {
  if (layout_.empty()) {
    for (const Table& table : block.tables) {
      Table& empty = layout_.emplace_back(Table{.name = table.name});
      for (const Column& column : table.columns) empty.columns.push_back(column.layout());
    }
    tables_ = layout_;
  }
  for (std::size_t t = 0; t < tables_.size(); ++t) {
    for (std::size_t c = 0; c < tables_[t].columns.size(); ++c) {
      const Column& added = block.tables[t].columns[c];
      Column& kept = tables_[t].columns[c];
      // A mechanic's own table may learn its width only when its first rows come.
      layout_[t].columns[c].width = kept.width = added.width;
      std::visit([&](auto& values) { make_room(values, added.size()); }, kept.values);
      kept.append(added, 0, added.size());
    }
  }
  texts_.catch_up_with(block.texts);
}

void Result::read(std::size_t table, std::size_t column, std::size_t first_row, std::size_t count,
                  Column& into, TextPool& texts) const {
  const Column& whole = tables_[table].columns[column];
  into.resize(0);
  into.append(whole, first_row * whole.width, count * whole.width);
  if (!into.is_text()) return;
  for (TextId& id : into.as<Texts>()) id = texts.intern(texts_[id]);
}

const Table& Result::table(std::string_view name) const {
  if (const Table* found = Block{tables_, texts_}.find(name)) return *found;
  throw InputError(fmt::format("the result has no table /{}", name));
}

}  // namespace tickproof
