#include "sim/verify/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

/// Rounded for reading; the digest covers the rest.
std::string rounded(double number) {
  return fmt::format("{:.9g}", std::round(number * 1000) / 1000 + 0.0);
}

std::string listing(std::string_view title, const std::vector<std::string>& lines,
                    std::size_t count) {
  std::string text = fmt::format("{}: {}\n", title, count);
  for (const std::string& line : lines) text += "  " + line + "\n";
  if (count > lines.size()) text += fmt::format("  and {} more\n", count - lines.size());
  return text;
}

}  // namespace

void Summary::write(const Block& block) {
  digest_columns(block);
  list_rows(block, "events", events_);
  list_rows(block, "hits", hits_);
  keep_end_states(block);
}

void Summary::digest_columns(const Block& block) {
  std::size_t index = 0;
  for (const Table& table : block.tables) {
    for (const Column& column : table.columns) {
      if (index == digests_.size()) digests_.emplace_back().add(table.name).add(column.name);
      Digest& digest = digests_[index++];
      if (column.is_text()) {
        for (const TextId id : column.as<Texts>()) digest.add(block.texts[id]);
        continue;
      }
      std::visit([&](auto& items) { digest.add_bytes(std::as_bytes(std::span(items))); },
                 column.values);
      const Reals* reals = std::get_if<Reals>(&column.values);
      if (not_finite_.empty() && reals != nullptr &&
          !std::ranges::all_of(*reals, [](double value) { return std::isfinite(value); })) {
        not_finite_ = fmt::format("/{}/{}", table.name, column.name);
      }
    }
  }
}

void Summary::list_rows(const Block& block, std::string_view table, Section& section) const {
  const Table* rows = block.find(table);
  if (rows == nullptr) return;
  section.count += rows->rows();
  for (std::size_t row = 0; row < rows->rows() && section.lines.size() < most_lines_; ++row) {
    std::string line = fmt::format("tick {}:", rows->at("tick").number(row));
    std::string numbers;
    for (const Column& column : rows->columns) {
      if (column.is_text()) {
        const std::string text = cell_text(column, row, block.texts);
        if (!text.empty()) line += " " + text;
      } else if (column.name != "tick" && column.number(row) != 0) {
        numbers += fmt::format(" {}={}", column.name, rounded(column.number(row)));
      }
    }
    section.lines.push_back(line + numbers);
  }
}

void Summary::keep_end_states(const Block& block) {
  const Table* trajectory = block.find("trajectory");
  if (trajectory == nullptr) return;
  for (const TextId id : trajectory->at("actor").as<Texts>()) actors_.push_back(block.texts[id]);
  ticks_ += trajectory->rows();
  if (trajectory->rows() == 0) return;
  last_states_.columns.clear();
  for (const Column& column : trajectory->columns) {
    if (!column.is_matrix()) continue;
    last_states_.columns.emplace_back(column.layout())
        .append(column, column.size() - column.width, column.width);
  }
}

std::string Summary::digest() const {
  Digest all;
  for (const Digest& column : digests_) all.add(column.hex());
  return all.hex();
}

std::string Summary::text() const {
  std::vector<std::string> states;
  for (std::size_t actor = 0; actor < std::min(actors_.size(), most_lines_); ++actor) {
    std::string& line = states.emplace_back(actors_[actor] + ":");
    for (const Column& column : last_states_.columns) {
      if (column.number(actor) == 0 && column.name.size() > 1 && column.name != "health") continue;
      line += fmt::format(" {}={}", column.name, rounded(column.number(actor)));
    }
  }
  return listing("events", events_.lines, events_.count) +
         listing("hits", hits_.lines, hits_.count) +
         listing(fmt::format("actors on the last tick, {}", ticks_ - 1), states, actors_.size()) +
         fmt::format("digest: {}\n", digest());
}

Value Summary::report() const {
  return Value::Map{{"ticks", ticks_ - 1},
                    {"actors", actors_.size()},
                    {"events", events_.count},
                    {"hits", hits_.count},
                    {"digest", digest()}};
}

}  // namespace tickproof
