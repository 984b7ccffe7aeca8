#include "cpu/splat.h"

// Highway compiles this file once per instruction set, and the compiler vectorizes the loops.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/splat.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace spindrift::cpu::HWY_NAMESPACE
{

template <Kernel Shape>
void addSplat(mesh::BrickValues& HWY_RESTRICT sums, const mesh::Splat& HWY_RESTRICT splat)
{
  mesh::AddSplat<Shape>()(sums, splat);
}

SplatAdder chooseSplatAdder(Kernel kernel)
{
  SplatAdder adder = nullptr;
  withKernel(kernel, [&](auto shape) { adder = addSplat<decltype(shape)::value>; });
  return adder;
}

} // namespace spindrift::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace spindrift::cpu
{

HWY_EXPORT(chooseSplatAdder);

SplatAdder splatAdderFor(Kernel kernel)
{
  return HWY_DYNAMIC_DISPATCH(chooseSplatAdder)(kernel);
}

} // namespace spindrift::cpu
#endif
