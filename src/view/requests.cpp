#include "view/requests.h"

#include <algorithm>
#include <utility>

namespace bdg {

void Requests::want(const ZoneTree& tree, Node& parent, size_t child, double priority, Stamp stamp, size_t limit) {
  if (std::exchange(countedAt_, stamp) != stamp) wanted_ = 0;
  if (wanted_++ >= limit) return;

  Branch& branch = parent.branches[child];
  auto request = std::static_pointer_cast<Request>(branch.job.lock());
  // A worker may still hold one that was given up.
  if (!request || request->cancelled) {
    branch.job = request = jobs_.emplace_back(std::make_shared<Request>());
    request->volume = tree.volume;
    request->spec = tree.spec;
    request->spec.resolution = parent.tile.childResolution;
    request->spec.region = parent.tile.children[child].region;
    request->spec.color = tree.zone->palette.front();
    request->paletteVersion = tree.zone->paletteVersion;
  }
  request->priority = priority;
  request->wantedAt = stamp;
}

void Requests::commit(Stamp stamp) {
  for (size_t i = 0; i < jobs_.size(); ++i) {
    if (jobs_[i]->wantedAt != stamp) {
      jobs_[i]->cancelled = true;
    } else if (i >= submitted_) {
      executor_.submit(jobs_[i]);
    }
  }
  std::erase_if(jobs_, [](const auto& job) { return job->cancelled.load(); });
  submitted_ = jobs_.size();
}

void Requests::clear() {
  for (const auto& job : jobs_) job->cancelled = true;
  jobs_.clear();
  submitted_ = 0;
}

bool Requests::anyFinished() const {
  return std::ranges::any_of(jobs_, [](const auto& job) { return job->isFinished(); });
}

}  // namespace bdg
