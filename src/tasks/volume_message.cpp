#include "tasks/volume_message.h"

#include "cells/cell_volume.h"
#include "flight/corridor.h"
#include "ground/surfaces.h"
#include "volume/combined.h"
#include "volume/prism.h"

namespace bdg {
namespace {

/// A message starts with the place of its volume's class in this list.
template <class... Kinds>
struct KindList {
  static void write(ByteWriter& out, const Volume& volume) {
    const std::array matches{(typeid(volume) == typeid(Kinds))...};
    out.write(static_cast<uint8_t>(std::ranges::find(matches, true) - matches.begin()));
    ((typeid(volume) == typeid(Kinds) ? static_cast<const Kinds&>(volume).write(out) : void()), ...);
  }
  static VolumeRef read(ByteReader& in) { return std::array{&Kinds::read...}.at(in.read<uint8_t>())(in); }
};

using VolumeKinds = KindList<Prism, Corridor, CellVolume>;

}  // namespace

void writeVolume(ByteWriter& out, const Volume& volume) {
  const CombinedVolume* combined = asCombined(volume);
  out.write(combined != nullptr);
  combined ? combined->write(out, writeVolume) : VolumeKinds::write(out, volume);
}

VolumeRef readVolume(ByteReader& in) {
  return in.read<bool>() ? CombinedVolume::read(in, readVolume) : VolumeKinds::read(in);
}

void writeGround(ByteWriter& out, const Volume& volume, const Box& box, Int step) {
  if (const Surfaces* surfaces = volume.surfaces()) surfaces->write(out, box & volume.bounds(), step);
}

VolumeRef readGround(ByteReader& in, const VolumeRef& volume) {
  return volume->surfaces() != nullptr ? volume->on(Surfaces::read(in)) : volume;
}

}  // namespace bdg
