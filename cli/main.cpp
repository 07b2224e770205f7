#include "cli/app/app.hpp"
#include "sim/mechanics/builtin.hpp"

int main(int argc, char** argv) {
  return tickproof::run_command_line(argc, argv, tickproof::builtin_mechanics());
}
