#pragma once

#include <algorithm>
#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

#include "base/task.h"

namespace bdg {

/// Long work written as plain loops: a coroutine that may be left wherever it says `co_yield cost`.
///
/// The cost is that of the work since the last `co_yield`, in units of some 10 ns. It stops only once they add up to a
/// step, so a yield is cheap. `co_yield other()` does all the steps of another such coroutine. Choose between two
/// of them with `if`: GCC 12 destroys the result of a `?:` twice.
class [[nodiscard]] Steps {
 public:
  /// Yielding this much always ends the step.
  static constexpr double kCostOfStep = 50'000;

  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct Pause : std::suspend_always {
    bool goesOn;
    [[nodiscard]] bool await_ready() const noexcept { return goesOn; }
  };

  struct promise_type {
    Steps get_return_object() { return Steps(Handle::from_promise(*this)); }
    static std::suspend_always initial_suspend() noexcept { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { failure = std::current_exception(); }

    Pause yield_value(double cost) { return {{}, (*allowance -= cost) > 0}; }
    /// The temporary lives until this coroutine goes on.
    Pause yield_value(Steps&& other) {
      inner = other.advance(*allowance) ? nullptr : &other;
      return {{}, inner == nullptr};
    }

    double* allowance = nullptr;
    Steps* inner = nullptr;
    std::exception_ptr failure;
  };

  Steps(Steps&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  ~Steps() {
    if (handle_) handle_.destroy();
  }

  /// As `Task::advance`.
  bool advance() {
    double allowance = kCostOfStep;
    return advance(allowance);
  }

  void finish() {
    while (!advance()) continue;
  }

 private:
  explicit Steps(Handle handle) : handle_(handle) {}

  bool advance(double& allowance);

  Handle handle_;
};

/// A task whose work is one coroutine.
class SteppedTask : public Task {
 public:
  SteppedTask() = default;
  SteppedTask(const SteppedTask&) = delete;
  SteppedTask& operator=(const SteppedTask&) = delete;

  bool advance() final;
  [[nodiscard]] double progress() const final { return progress_; }

 protected:
  /// If the task is given up, the coroutine's locals are destroyed after the members of the class that defines it.
  virtual Steps run() = 0;

  void report(double share) { progress_ = std::max(progress_, share); }

 private:
  std::optional<Steps> steps_;
  double progress_ = 0;
};

}  // namespace bdg
