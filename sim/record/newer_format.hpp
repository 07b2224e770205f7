#pragma once

#include "sim/base/error.hpp"

namespace tickproof {

/// The file is sound, but a later version of tickproof wrote it.
class NewerFormat : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace tickproof
