#pragma once

#include "sim/base/fields.hpp"
#include "sim/world/events.hpp"

namespace tickproof {

/// The `nth` event that matches. Each name may be a glob, and is any if left out.
struct EventTrigger : Params {
  std::string event;
  int nth = 1;
  std::optional<std::string> subject, other, detail;

  void declare(Fields& fields) override;
  [[nodiscard]] bool matches(const Event& happened) const;
};

/// One `[[input]]`.
struct Input : Params {
  std::string actor;
  std::optional<double> at;
  std::optional<Tick> tick;
  std::optional<double> until;
  std::optional<EventTrigger> after;
  std::optional<Vec2> move;
  std::optional<double> turn;
  std::optional<Vec2> look;
  std::optional<std::string> press;
  bool may_refuse = false;
  FilePath table;

  Cloned<Params> arguments;                        ///< Of the press; their keys sit beside these.
  std::shared_ptr<const std::vector<Input>> rows;  ///< Loaded from `table`.
  Value written;                                   ///< For the places of errors.

  void declare(Fields& fields) override;
  void validate() const override;
};

}  // namespace tickproof
