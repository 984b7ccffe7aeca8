#include "filters/parallel/common_type.h"

#include "core/text.h"

namespace spindrift::filters
{

DataArray inCommonType(const Team& team, const DataArray& array, const std::string& label)
{
  struct Form
  {
    int type;
    int components;
  };
  const bool isEmpty = array == nullptr || array->GetNumberOfTuples() == 0;
  const auto forms = team.all(isEmpty
      ? std::vector<Form>()
      : std::vector<Form>{ { array->GetDataType(), array->GetNumberOfComponents() } });
  if (forms.empty())
  {
    return array;
  }
  Form common = forms.front();
  for (const Form& form : forms)
  {
    if (form.components != common.components)
    {
      throw Error(text(label, " has ", common.components, " components on one rank and ",
        form.components, " on another. Give it as many on each."));
    }
    common.type = form.type == common.type ? common.type : VTK_DOUBLE;
  }
  return isEmpty ? newArray(common.type, nullptr, 0, common.components)
                 : converted(array, common.type);
}

} // namespace spindrift::filters
