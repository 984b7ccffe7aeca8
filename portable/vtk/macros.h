// The macros with which the filters declare their classes and properties, and report.
#pragma once

#include "portable/vtk/object.h"

#include <algorithm>
#include <array>
#include <sstream>

#define SPINDRIFTFILTERS_EXPORT
#define VTK_FILEPATH

#define vtkTypeMacro(Class, Base)                                                                  \
  using Superclass = Base;                                                                         \
  const char* GetClassName() const override                                                        \
  {                                                                                                \
    return #Class;                                                                                 \
  }                                                                                                \
  static Class* SafeDownCast(vtkObjectBase* object)                                                \
  {                                                                                                \
    return dynamic_cast<Class*>(object);                                                           \
  }
#define vtkAbstractTypeMacro vtkTypeMacro
#define vtkStandardNewMacro(Class)                                                                 \
  Class* Class::New()                                                                              \
  {                                                                                                \
    return new Class;                                                                              \
  }

#define vtkSetMacro(Name, Type)                                                                    \
  virtual void Set##Name(Type value)                                                               \
  {                                                                                                \
    this->assign(&this->Name, std::array{ value });                                                \
  }
#define vtkGetMacro(Name, Type)                                                                    \
  virtual Type Get##Name()                                                                         \
  {                                                                                                \
    return this->Name;                                                                             \
  }
#define vtkBooleanMacro(Name, Type)                                                                \
  void Name##On()                                                                                  \
  {                                                                                                \
    this->Set##Name(true);                                                                         \
  }                                                                                                \
  void Name##Off()                                                                                 \
  {                                                                                                \
    this->Set##Name(false);                                                                        \
  }

#define vtkSetStdStringFromCharMacro(Name)                                                         \
  void Set##Name(const char* value)                                                                \
  {                                                                                                \
    this->assign(&this->Name, std::array{ std::string(value) });                                   \
  }
#define vtkGetCharFromStdStringMacro(Name)                                                         \
  virtual const char* Get##Name()                                                                  \
  {                                                                                                \
    return this->Name.c_str();                                                                     \
  }

#define vtkSetVector3Macro(Name, Type)                                                             \
  void Set##Name(Type a, Type b, Type c)                                                           \
  {                                                                                                \
    this->assign(this->Name, std::array{ a, b, c });                                               \
  }
#define vtkSetVector6Macro(Name, Type)                                                             \
  void Set##Name(Type a, Type b, Type c, Type d, Type e, Type f)                                   \
  {                                                                                                \
    this->assign(this->Name, std::array{ a, b, c, d, e, f });                                      \
  }
#define vtkGetVector3Macro(Name, Type)                                                             \
  auto& Get##Name()                                                                                \
  {                                                                                                \
    return this->Name;                                                                             \
  }                                                                                                \
  void Get##Name(Type* values)                                                                     \
  {                                                                                                \
    std::copy(std::begin(this->Name), std::end(this->Name), values);                               \
  }
#define vtkGetVector6Macro vtkGetVector3Macro

#define SPINDRIFT_REPORT(kind, object, words)                                                      \
  do                                                                                               \
  {                                                                                                \
    std::ostringstream message;                                                                    \
    message << (object)->GetClassName() << ": " words;                                             \
    spindrift::portable::callPlugin("report", object, kind, message.str().c_str());                \
  } while (false)
#define vtkErrorWithObjectMacro(object, words) SPINDRIFT_REPORT("Error", object, words)
#define vtkWarningWithObjectMacro(object, words) SPINDRIFT_REPORT("Warning", object, words)
#define vtkErrorMacro(words) vtkErrorWithObjectMacro(this, words)
#define vtkWarningMacro(words) vtkWarningWithObjectMacro(this, words)
