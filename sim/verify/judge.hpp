#pragma once

#include "sim/verify/watch.hpp"
#include "sim/world/script.hpp"

namespace tickproof {

/// Checks expectations on any result: a run as it goes, a file, or an engine's log.
class Judge final : public Sink {
 public:
  /// `expectations` must outlive it.
  Judge(std::span<const Expectation> expectations, Outline outline);

  void write(const Block& block) override;

  /// Complaints about refusals that an expectation asked for are dropped.
  [[nodiscard]] std::vector<Failure> failures(std::span<const Complaint> complaints = {}) const;

 private:
  std::span<const Expectation> expectations_;
  Outline outline_;
  std::vector<std::unique_ptr<Watch>> watches_;
};

}  // namespace tickproof
