#include "base/task.h"

#include <emscripten/emscripten.h>

#include "bindings/guard.h"
#include "ground/store.h"

namespace bdg {
namespace {

/// Takes one step at least, and stops if the task waits for ground. Returns whether the task is done.
bool advanceFor(Task& self, double milliseconds) {
  const double deadline = emscripten_get_now() + milliseconds;
  const uint32_t misses = SurfaceStore::misses;
  while (!self.advance()) {
    if (emscripten_get_now() >= deadline || SurfaceStore::misses != misses) return false;
  }
  return true;
}

}  // namespace

EMSCRIPTEN_BINDINGS(task) {
  emscripten::class_<Task>("Task")
      .function("advanceFor", guarded<&advanceFor>)
      .function("progress", guarded<&Task::progress>);
}

}  // namespace bdg
