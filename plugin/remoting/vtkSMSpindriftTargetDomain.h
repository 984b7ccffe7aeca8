/**
 * @class   vtkSMSpindriftTargetDomain
 * @brief   a list of proxies, for a property that a script may also give any source
 *
 * For a property with a proxy list, ParaView's Python trace writes the label of the value. That
 * label does not identify a source in the pipeline. So while such a value is traced, this domain
 * denies being a proxy list, and the trace refers to the source as it would for any input.
 */

#ifndef vtkSMSpindriftTargetDomain_h
#define vtkSMSpindriftTargetDomain_h

#include "SpindriftRemotingModule.h"

#include <vtkSMProxyListDomain.h>

class SPINDRIFTREMOTING_EXPORT vtkSMSpindriftTargetDomain : public vtkSMProxyListDomain
{
public:
  static vtkSMSpindriftTargetDomain* New();
  vtkTypeMacro(vtkSMSpindriftTargetDomain, vtkSMProxyListDomain);

  vtkSMSpindriftTargetDomain(const vtkSMSpindriftTargetDomain&) = delete;
  void operator=(const vtkSMSpindriftTargetDomain&) = delete;

protected:
  vtkSMSpindriftTargetDomain() = default;
  ~vtkSMSpindriftTargetDomain() override = default;
};

#endif
