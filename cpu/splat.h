// AddSplat, compiled for the best instruction set that the processor has.
#pragma once

#include "core/analyses/mesh/splat.h"

namespace spindrift::cpu
{

class Device;

using SplatAdder = void (*)(mesh::BrickValues&, const mesh::Splat&);

SplatAdder splatAdderFor(Kernel kernel);

} // namespace spindrift::cpu

namespace spindrift::mesh
{

template <>
struct Adders<cpu::Device>
{
  template <class Use>
  static void with(Kernel kernel, const Use& use)
  {
    use(cpu::splatAdderFor(kernel));
  }
};

} // namespace spindrift::mesh
