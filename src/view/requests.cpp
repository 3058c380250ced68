#include "view/requests.h"

#include <algorithm>

namespace bdg {

std::shared_ptr<Request> Requests::takeFinished(std::weak_ptr<Request>& slot) {
  std::shared_ptr<Request> request = slot.lock();
  if (!request || !request->job->isFinished()) return nullptr;
  slot.reset();
  return request;
}

void Requests::commit() {
  for (size_t i = 0; i < requests_.size(); ++i) {
    if (requests_[i]->wantedAt != stamp_) {
      requests_[i]->job->cancelled = true;
    } else if (i >= submitted_) {
      executor_.submit(requests_[i]->job);
    }
  }
  std::erase_if(requests_, [&](const auto& request) { return request->wantedAt != stamp_; });
  submitted_ = requests_.size();
}

void Requests::clear() {
  for (const auto& request : requests_) request->job->cancelled = true;
  requests_.clear();
  submitted_ = 0;
}

bool Requests::anyFinished() const {
  return std::ranges::any_of(requests_, [](const auto& request) { return request->job->isFinished(); });
}

}  // namespace bdg
