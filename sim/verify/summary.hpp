#pragma once

#include "sim/base/digest.hpp"
#include "sim/record/stream.hpp"

namespace tickproof {

/// A result as a short text that a pull request can show: events, hits, end states and a digest.
class Summary final : public Sink {
 public:
  /// Lists at most `most_lines` of each, and counts the rest.
  explicit Summary(std::size_t most_lines) : most_lines_(most_lines) {}

  void write(const Block& block) override;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] Value report() const;
  /// Of every value, whatever the blocks were.
  [[nodiscard]] std::string digest() const;
  /// The first column that holds a NaN or an infinity, if any does.
  [[nodiscard]] const std::string& not_finite() const { return not_finite_; }

 private:
  struct Section {
    std::vector<std::string> lines;
    std::size_t count = 0;
  };

  void digest_columns(const Block& block);
  void list_rows(const Block& block, std::string_view table, Section& section) const;
  void keep_end_states(const Block& block);

  std::size_t most_lines_;
  std::vector<Digest> digests_;
  std::string not_finite_;
  std::size_t ticks_ = 0;
  std::vector<std::string> actors_;
  Section events_, hits_;
  Table last_states_;
};

}  // namespace tickproof
