#pragma once

namespace bdg {

/// Long work, done in steps so short that whoever runs it can stop between any two. To give it up, destroy it.
///
/// A task holds all that it reads, so it may run on any one thread at a time. Its result is a method of its own class.
class Task {
 public:
  virtual ~Task() = default;

  /// Does a millisecond or two of the work at most, whatever the input, and returns whether it is all done.
  /// Once it has returned true or has thrown, it is not called again.
  virtual bool advance() = 0;

  /// The share of the work that is done, from 0 to 1. It never falls.
  [[nodiscard]] virtual double progress() const = 0;

  /// For callers that have nothing else to do.
  void finish() {
    while (!advance()) continue;
  }
};

}  // namespace bdg
