#pragma once

#include <string_view>

namespace tickproof {

/// The files of page/, which the build joins into one. `{{data}}` marks where the run goes.
std::string_view page_text();

}  // namespace tickproof
