#include "view/cluster_job.h"

#include "tasks/volume_message.h"

namespace bdg {

void ClusterJob::addVolume(const VolumeRef& added, const Box& area) {
  const Surfaces* live = added->surfaces();
  if (live != nullptr && !ground_) ground_ = live->frozenOver(flattened(area_ = area));
  volumes_.push_back(live != nullptr ? added->on(ground_) : added);
}

ClusterJob::Result ClusterJob::take() {
  checkResult();
  return std::move(result_);
}

bool ClusterJob::advance() {
  result_ = {generateStandIns(merged.boxes), generateShapes(volumes_, spec)};
  return true;
}

void ClusterJob::writeRequest(ByteWriter& out) const {
  out.write(spec);
  out.write(merged.boxes);
  out.write(ground_ != nullptr);
  if (ground_) ground_->write(out, area_.roundedOut(spec.resolution.step), spec.resolution.step.y);
  out.write(volumes_.size());
  for (const VolumeRef& each : volumes_) writeVolume(out, *each);
}

Job::Server ClusterJob::server() const {
  return [](const VolumeRef& /*volume*/, ByteReader& request) {
    ClusterJob job;
    job.spec = request.read<TileSpec>();
    job.merged.boxes = request.readVector<Box>();
    if (request.read<bool>()) job.ground_ = Surfaces::read(request);
    job.volumes_.resize(request.read<size_t>());
    for (VolumeRef& each : job.volumes_) {
      each = readVolume(request);
      if (each->surfaces() != nullptr) each = each->on(job.ground_);
    }
    job.finish();

    auto& [standIns, shapes] = job.result_;
    Reply reply{.bulk = shapes.instances.buffer.bytes()};
    shapes.instances.write(reply.rest);
    reply.rest.write(shapes.counts);
    standIns.write(reply.rest);
    reply.rest.write(std::vector(standIns.matrices().begin(), standIns.matrices().end()));
    reply.buffer = std::move(shapes.instances.buffer);
    return reply;
  };
}

void ClusterJob::readReply(Buffer reply, size_t bulkBytes) {
  ByteReader rest(reply.bytes().subspan(bulkBytes));
  auto& [standIns, shapes] = result_;
  shapes = {Instances::read(rest), rest.readVector<uint32_t>()};
  standIns = Instances::read(rest);
  standIns.buffer = Buffer(standIns.byteSize());
  std::ranges::copy(rest.readVector<Matrix>(), standIns.matrices().begin());
  shapes.instances.buffer = std::move(reply);
}

}  // namespace bdg
