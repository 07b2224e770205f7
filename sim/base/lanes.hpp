// Two numbers worked on at once, in any CPU's vector unit. Each lane rounds as a lone double does,
// so the bits are the same. g++ and clang both have this extension.
#pragma once

#include <cstdint>

namespace tickproof {

using Lanes = double __attribute__((vector_size(16)));
/// What comparing Lanes gives: all ones where true.
using LaneBits = decltype(Lanes() < Lanes());

/// For doubles and Lanes alike.
template <class T>
T least_of(T a, T b) {
  return a < b ? a : b;
}

}  // namespace tickproof
