#include "tasks/job.h"

#include <new>

namespace bdg {

void Job::run() {
  try {
    tile = generateTile(*volume, spec, cancelled);
    state = State::Done;
  } catch (const std::bad_alloc&) {
    state = State::OutOfMemory;
  }
}

Tile Job::take() {
  if (state == State::OutOfMemory) throw std::bad_alloc();
  return std::move(tile);
}

}  // namespace bdg
