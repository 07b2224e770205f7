#include "python/bindings/convert.hpp"
#include "sim/analysis/cone_study.hpp"

namespace tickproof::python {
namespace {

std::shared_ptr<Level> load_level(const py::dict& table) {
  LevelParams params;
  read_params(to_value(table), params);
  const WithoutGil released;
  Assets assets;
  return std::make_shared<Level>(load_triangles(params, assets));
}

py::array triangles_of(const py::object& self) {
  const Mesh& mesh = self.cast<const Level&>().triangles();
  const py::array view(py::dtype::of<double>(), std::vector<std::size_t>{mesh.size(), 3, 3},
                       mesh.data(), self);
  view.attr("setflags")(false);
  return view;
}

aim::Rule to_rule(const py::dict& table) {
  aim::Rule rule;
  read_params(to_value(table), rule);
  return rule;
}

aim::Gallery to_gallery(std::shared_ptr<Level> level, const py::object& target_table,
                        const py::object& shot_table, bool with_intended) {
  aim::TargetTable targets(*to_sheet(target_table, {"x", "y"}));
  const std::unique_ptr<Sheet> sheet = to_sheet(shot_table, {"x", "y"});
  aim::ShotTable shots(*sheet, targets);
  if (with_intended) shots.read_intended(*sheet, targets);
  return {.scenery = Scenery(std::move(level)),
          .targets = std::move(targets),
          .shots = std::move(shots)};
}

py::tuple query(std::shared_ptr<Level> level, const py::object& targets, const py::object& shots,
                const py::dict& parameters, std::size_t workers) {
  const aim::Rule rule = to_rule(parameters);
  const aim::Gallery gallery = to_gallery(std::move(level), targets, shots, false);
  aim::Locks locks;
  {
    const WithoutGil released;
    locks = aim::query(gallery, rule, workers, interruptible());
  }
  return py::make_tuple(to_array(std::move(locks.target)), to_array(std::move(locks.point)));
}

/// The number of shots, and each rate's count of them for every cone.
py::tuple study(std::shared_ptr<Level> level, const py::object& targets, const py::object& shots,
                const py::dict& parameters, std::array<std::vector<double>, 3> axes,
                std::size_t workers) {
  const aim::Rule rule = to_rule(parameters);
  const aim::Gallery gallery = to_gallery(std::move(level), targets, shots, true);
  std::vector<aim::OutcomeCounts> outcomes;
  {
    const WithoutGil released;
    outcomes = aim::study_cones(gallery, rule,
                                {std::move(axes[0]), std::move(axes[1]), std::move(axes[2])},
                                workers, interruptible());
  }
  const py::dict counts;
  for (aim::OutcomeCounts& outcome : outcomes)
    counts[py::str(outcome.rate_name)] = to_array(std::move(outcome.shots));
  return py::make_tuple(gallery.shots.size(), counts);
}

py::tuple wilson(const py::array_t<double, py::array::c_style | py::array::forcecast>& successes,
                 double trials) {
  std::vector<double> lows;
  std::vector<double> highs;
  for (const double count :
       std::span(successes.data(), static_cast<std::size_t>(successes.size()))) {
    const auto [low, high] = aim::wilson_interval(count, trials);
    lows.push_back(low);
    highs.push_back(high);
  }
  return py::make_tuple(to_array(std::move(lows)), to_array(std::move(highs)));
}

}  // namespace

void bind_aim(py::module_& module) {
  py::class_<Level, std::shared_ptr<Level>>(module, "Level")
      .def(py::init(&load_level))
      .def("triangles", &triangles_of)
      .def("digest", &Level::digest);
  module.def("aim_query", &query);
  module.def("aim_study", &study);
  module.def("aim_defaults", [] { return to_python(write_params(aim::Rule())); });
  module.def("wilson", &wilson);
  module.attr("aim_points") = aim::kPointNames;
}

}  // namespace tickproof::python
