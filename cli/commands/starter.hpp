// The files that `tickproof init` writes.
#pragma once

#include <string_view>

namespace tickproof::cli::starter {

inline constexpr std::string_view kArena = R"(#:schema ../tickproof.schema.json
# A name that begins with _ is only a base for `extends`, and is not run.

[level]
# mesh = "your_level.glb"
box = [
  { min = [-512, -512, -16], max = [512, 512, 0] },   # the floor
  { min = [280, -64, 0], max = [288, 64, 40] },       # a low wall
]

[[actor]]
name = "player"
position = [0, 0, 28]     # the centre of its box; Z is up
[actor.walk]              # `tickproof mechanics` lists each mechanic's parameters
jump_speed = 420
[actor.autoaim]
width = 10
)";

inline constexpr std::string_view kJump = R"(#:schema ../tickproof.schema.json
description = "A jump peaks 90 units up, and lands."
extends = "_arena.toml"
duration = 1.2

[[input]]
actor = "player"
at = 0.1
press = "jump"

[[expect]]
value = "player.z"
when = 0.53
near = 118      # 28 + 420^2 / (2 * 980)
within = 0.1

[[expect]]
event = "land"
count = 1
)";

inline constexpr std::string_view kCover = R"(#:schema ../tickproof.schema.json
description = "An imp behind a low wall is shot in the head."
extends = "_arena.toml"
duration = 1

[[actor]]
name = "imp"
position = [320, 0, 28]

[[input]]
actor = "player"
at = 0.5
press = "fire"

[[expect]]
event = "aim"
where = { other = "imp", detail = "head" }
count = 1

[[expect]]
value = "imp.health"
near = 90
)";

inline constexpr std::string_view kAttributes = "*.h5 binary\n";
inline constexpr std::string_view kIgnored = ".*.partial\n";  // What a killed bless may leave.

/// @SUITE@ stands for the suite's folder within its repository, in quotes.
inline constexpr std::string_view kWorkflow = R"(name: tickproof

on: [push, pull_request]

permissions:
  contents: read

env:
  SUITE: @SUITE@  # the folder that holds scenarios/ and golden/
  # Set these two as repository variables: where tickproof's source is (OWNER/NAME), and the tag or
  # commit to build.
  TICKPROOF_REPOSITORY: ${{ vars.TICKPROOF_REPOSITORY }}
  TICKPROOF_REF: ${{ vars.TICKPROOF_REF }}

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Prepare
        run: |
          : "${TICKPROOF_REPOSITORY:?set this repository variable}"
          : "${TICKPROOF_REF:?set this repository variable}"
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends ca-certificates git git-lfs

      - uses: actions/checkout@v4
        with:
          lfs: false  # true if your goldens or levels are in Git LFS

      - uses: actions/checkout@v4
        with:
          repository: ${{ env.TICKPROOF_REPOSITORY }}
          ref: ${{ env.TICKPROOF_REF }}
          path: .tickproof

      - uses: actions/cache@v4
        with:
          path: .ccache
          key: tickproof-${{ env.TICKPROOF_REF }}

      - name: Build tickproof
        run: CCACHE_DIR="$PWD/.ccache" .tickproof/dev build tickproof

      - name: Check
        run: >
          .tickproof/build/tickproof check "./$SUITE/scenarios"
          --junit tickproof-results/junit.xml --report tickproof-results/reports

      - name: Upload the JUnit file and the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: tickproof-results
          path: tickproof-results
)";

}  // namespace tickproof::cli::starter
