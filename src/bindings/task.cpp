#include "base/task.h"

#include <emscripten/emscripten.h>

#include "bindings/guard.h"

namespace bdg {
namespace {

/// Takes one step at least. Returns whether the task is done.
bool advanceFor(Task& self, double milliseconds) {
  const double deadline = emscripten_get_now() + milliseconds;
  while (!self.advance()) {
    if (emscripten_get_now() >= deadline) return false;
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
