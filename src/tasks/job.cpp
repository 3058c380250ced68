#include "tasks/job.h"

#include <new>

namespace bdg {

void Job::run() {
  try {
    while (!advance() && !cancelled) continue;
    state = State::Done;
  } catch (const std::bad_alloc&) {
    state = State::OutOfMemory;
  }
}

void Job::checkResult() const {
  if (state == State::OutOfMemory) throw std::bad_alloc();
}

}  // namespace bdg
