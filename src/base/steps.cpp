#include "base/steps.h"

namespace bdg {

bool Steps::advance(double& allowance) {
  promise_type& promise = handle_.promise();
  if (promise.inner != nullptr && !promise.inner->advance(allowance)) return false;
  promise.inner = nullptr;
  promise.allowance = &allowance;
  handle_.resume();
  if (promise.failure) std::rethrow_exception(promise.failure);
  return handle_.done();
}

bool SteppedTask::advance() {
  if (!steps_) steps_.emplace(run());
  const bool isDone = steps_->advance();
  if (isDone) progress_ = 1;
  return isDone;
}

}  // namespace bdg
