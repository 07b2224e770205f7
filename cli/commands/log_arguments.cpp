#include "cli/commands/log_arguments.hpp"

#include "sim/base/text.hpp"
#include "sim/scenario/document.hpp"

namespace tickproof::cli {

std::vector<Argument> LogArguments::after(std::vector<Argument> first) {
  first.insert(
      first.end(),
      {{"--engine", &engine_, "Convert a log's axes and angles from unity, unreal or godot",
        "NAME"},
       {"--scale", &scale_, "Game units in one unit of the log", "X"},
       {"--feet", &feet_, "The log's positions are of the feet, not the centre"},
       {"--radians", &radians_, "The log's angles are in radians"},
       {"--rename", &renames_, "Rename a log's column or actor; may be repeated", "THEIRS=OURS"},
       {"--actor", &actor_, "Whose log it is, if it has no actor column", "NAME"},
       {"--tick-rate", &tick_rate_, "The rate of the log's ticks, if it is not the run's", "HZ"},
       {"--start", &start_, "The log's time, or tick, at which the run starts", "T"}});
  return first;
}

Value LogArguments::given() const {
  Value table = Value::Map();
  if (!engine_.empty()) table.set("engine", engine_);
  if (!scale_.empty()) table.set("scale", parse_value(scale_));
  if (feet_) table.set("feet", true);
  if (radians_) table.set("radians", true);
  if (!actor_.empty()) table.set("actor", actor_);
  if (!tick_rate_.empty()) table.set("tick_rate", parse_value(tick_rate_));
  if (!start_.empty()) table.set("start", parse_value(start_));
  Value renames;
  for (const std::string& list : renames_) {
    for (const std::string& pair : split(list, ',')) {
      const std::vector<std::string> names = split(pair, '=');
      if (names.size() != 2) throw InputError("--rename takes THEIRS=OURS, not '" + pair + "'");
      renames.set(trimmed(names[0]), trimmed(names[1]));
    }
  }
  if (!renames.is_null()) table.set("rename", renames);
  return table.written_at({});
}

LogFormat LogArguments::format() const {
  LogFormat format;
  read_params(given(), format);
  return format;
}

void LogArguments::require_unused() const {
  const Value table = given();
  if (table.as<Value::Map>().empty()) return;
  throw InputError("'" + table.as<Value::Map>().front().first +
                   "' applies only to an engine's log, and neither file is a .csv");
}

}  // namespace tickproof::cli
