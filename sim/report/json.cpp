#include "sim/report/json.hpp"

#include <nlohmann/json.hpp>

namespace tickproof {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Value& value) {
  return std::visit(
      []<class T>(const T& data) -> Json {
        if constexpr (std::is_same_v<T, Value::Map>) {
          Json object = Json::object();
          for (const auto& [key, member] : data) object[key] = to_json(member);
          return object;
        } else if constexpr (std::is_same_v<T, Value::List>) {
          Json array = Json::array();
          for (const Value& item : data) array.push_back(to_json(item));
          return array;
        } else if constexpr (std::is_same_v<T, std::monostate>) {
          return nullptr;
        } else {
          return data;
        }
      },
      value.data);
}

}  // namespace

std::string json_text(const Value& value, int indent) {
  return to_json(value).dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tickproof
