#include "sim/analysis/tables.hpp"

namespace tickproof {

void for_each_item(Value& value, int depth, const std::string& path,
                   const std::function<void(Value&, const std::string&)>& visit) {
  if (depth == 0 || !value.is<Value::List>()) {
    visit(value, path);
    return;
  }
  std::size_t position = 0;
  for (Value& item : value.as<Value::List>()) {
    for_each_item(item, depth - 1, path + '.' + std::to_string(position++), visit);
  }
}

void for_each_table(Params& declared, Value& table, const TableVisitor& visit,
                    const std::string& path) {
  const Fields fields(declared);
  visit(fields, table, path);
  for (const Field& field : fields.all()) {
    Value* nested = table.find(field.name);
    if (nested == nullptr || field.codec->shape != Shape::table) continue;
    Cloned<Params> inner = field.codec->make_table();
    for_each_item(*nested, field.codec->list_depth, path + std::string(field.name),
                  [&](Value& item, const std::string& item_path) {
                    for_each_table(*inner, item, visit, item_path + '.');
                  });
  }
}

bool edit_params(Params& params, const TableVisitor& edit) {
  const Value before = write_params(params);
  Value after = before;
  for_each_table(params, after, edit);
  const Fields fields(params);
  for (const auto& [key, value] : after.as<Value::Map>()) {
    if (value != *before.find(key)) fields.find(key)->read(value);
  }
  return after != before;
}

}  // namespace tickproof
