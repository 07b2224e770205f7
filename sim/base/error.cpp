#include "sim/base/error.hpp"

#include <fmt/core.h>

namespace tickproof {

Place Place::named(std::string label, int line) {
  return {.file = std::make_shared<const std::string>(std::move(label)), .line = line};
}

std::string Place::text() const {
  if (!file) return "";
  if (line == 0) return *file;
  if (column == 0) return fmt::format("{}:{}", *file, line);
  return fmt::format("{}:{}:{}", *file, line, column);
}

InputError::InputError(const Place& place, std::string_view cause)
    : std::runtime_error(place.file ? fmt::format("{}: {}", place.text(), cause)
                                    : std::string(cause)) {}

}  // namespace tickproof
