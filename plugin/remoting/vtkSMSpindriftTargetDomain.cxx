#include "vtkSMSpindriftTargetDomain.h"

#include <vtkSMProxyProperty.h>
#include <vtkSMTrace.h>

#include <cstring>

namespace
{

/// vtkTypeMacro defines IsA(), so only a further subclass can change it.
class TargetDomain : public vtkSMSpindriftTargetDomain
{
public:
  vtkTypeBool IsA(const char* type) override
  {
    const bool hides = vtkSMTrace::GetActiveTracer() != nullptr &&
      std::strcmp(type, "vtkSMProxyListDomain") == 0 && this->HoldsOtherSource();
    return hides ? 0 : vtkSMSpindriftTargetDomain::IsA(type);
  }

private:
  bool HoldsOtherSource()
  {
    auto* property = vtkSMProxyProperty::SafeDownCast(this->GetProperty());
    return property != nullptr && property->GetNumberOfProxies() > 0 &&
      property->GetProxy(0) != nullptr && !this->HasProxy(property->GetProxy(0));
  }
};

} // namespace

vtkSMSpindriftTargetDomain* vtkSMSpindriftTargetDomain::New()
{
  auto* domain = new TargetDomain;
  domain->InitializeObjectBase();
  return domain;
}
