/**
 * @class   vtkSMSpindriftTargetDomain
 * @brief   a list of proxies, for a property that a script may also give any source
 *
 * ParaView traces a property that has a proxy list by the label of its value, which names nothing
 * if that value is a source of the pipeline. So while such a value is traced, this domain does not
 * count as a proxy list, and the trace names the source as it does for any input.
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
