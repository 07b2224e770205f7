// Looking through and changing any parameters by their declarations alone.
#pragma once

#include <functional>

#include "sim/base/fields.hpp"

namespace tickproof {

/// `path` leads to the table: empty for the outermost, or such as "combo.0.".
using TableVisitor =
    std::function<void(const Fields& fields, Value& table, const std::string& path)>;

/// Visits `table`, which `declared` could have written, and then every table nested in it.
void for_each_table(Params& declared, Value& table, const TableVisitor& visit,
                    const std::string& path = "");

/// Reads back whatever `edit` changes in the written parameters. False if that is nothing.
bool edit_params(Params& params, const TableVisitor& edit);

/// Visits what lies under `depth` levels of lists, with its positions added to `path`.
void for_each_item(Value& value, int depth, const std::string& path,
                   const std::function<void(Value& item, const std::string& path)>& visit);

}  // namespace tickproof
