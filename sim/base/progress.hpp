#pragma once

#include <cstddef>
#include <functional>

namespace tickproof {

/// Told often how far long work has come, from any worker thread. It stops the work by throwing.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

}  // namespace tickproof
