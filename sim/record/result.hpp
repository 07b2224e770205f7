#pragma once

#include "sim/record/stream.hpp"

namespace tickproof {

/// A whole result in memory.
class Result final : public Sink, public Source {
 public:
  void begin(const Value& attributes) override { attributes_ = attributes; }
  void write(const Block& block) override;

  [[nodiscard]] const Value& attributes() const override { return attributes_; }
  [[nodiscard]] const std::vector<Table>& layout() const override { return layout_; }
  [[nodiscard]] std::size_t rows(std::size_t table, std::size_t column) const override {
    return tables_[table].columns[column].rows();
  }
  void read(std::size_t table, std::size_t column, std::size_t first_row, std::size_t count,
            Column& into, TextPool& texts) const override;

  [[nodiscard]] const std::vector<Table>& tables() const { return tables_; }
  /// Throws an InputError if there is no such table.
  [[nodiscard]] const Table& table(std::string_view name) const;
  [[nodiscard]] const TextPool& texts() const { return texts_; }

 private:
  Value attributes_;
  std::vector<Table> layout_;
  std::vector<Table> tables_;
  TextPool texts_;
};

}  // namespace tickproof
