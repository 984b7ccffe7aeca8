// VTK's types and constants that are the same in every ParaView from 5.11 on.
#pragma once

#include <climits>
#include <cstdint>
#include <ostream>

using std::ostream;

using vtkIdType = long long;
using vtkMTimeType = std::uint64_t;
using vtkTypeBool = int;
using vtkTypeInt32 = int;
using vtkTypeInt64 = long long;

constexpr int VTK_VOID = 0;
constexpr int VTK_BIT = 1;
constexpr int VTK_CHAR = 2;
constexpr int VTK_UNSIGNED_CHAR = 3;
constexpr int VTK_SHORT = 4;
constexpr int VTK_UNSIGNED_SHORT = 5;
constexpr int VTK_INT = 6;
constexpr int VTK_UNSIGNED_INT = 7;
constexpr int VTK_LONG = 8;
constexpr int VTK_UNSIGNED_LONG = 9;
constexpr int VTK_FLOAT = 10;
constexpr int VTK_DOUBLE = 11;
constexpr int VTK_ID_TYPE = 12;
constexpr int VTK_STRING = 13;
constexpr int VTK_SIGNED_CHAR = 15;
constexpr int VTK_LONG_LONG = 16;
constexpr int VTK_UNSIGNED_LONG_LONG = 17;
constexpr int VTK_VARIANT = 20;
constexpr int VTK_TYPE_INT32 = VTK_INT;
constexpr int VTK_TYPE_INT64 = VTK_LONG_LONG;

constexpr int VTK_INT_MAX = INT_MAX;
constexpr int VTK_TYPE_INT32_MAX = INT32_MAX;

constexpr int VTK_EMPTY_CELL = 0;
constexpr int VTK_VERTEX = 1;
constexpr int VTK_POLY_VERTEX = 2;
constexpr int VTK_POLY_LINE = 4;
constexpr int VTK_TRIANGLE_STRIP = 6;

constexpr int VTK_3D_EXTENT = 1;

/// Applies a macro to each type of number, its code, and the type that VTK prefers for its size.
#define SPINDRIFT_FOR_EACH_NUMBER(apply, ...)                                                      \
  apply(char, VTK_CHAR, char, __VA_ARGS__) apply(signed char, VTK_SIGNED_CHAR, signed char,        \
    __VA_ARGS__) apply(unsigned char, VTK_UNSIGNED_CHAR, unsigned char, __VA_ARGS__)               \
    apply(short, VTK_SHORT, short, __VA_ARGS__)                                                    \
      apply(unsigned short, VTK_UNSIGNED_SHORT, unsigned short, __VA_ARGS__) apply(                \
        int, VTK_INT, int, __VA_ARGS__) apply(unsigned, VTK_UNSIGNED_INT, unsigned, __VA_ARGS__)   \
        apply(long, VTK_LONG, long long, __VA_ARGS__)                                              \
          apply(unsigned long, VTK_UNSIGNED_LONG, unsigned long long, __VA_ARGS__)                 \
            apply(long long, VTK_LONG_LONG, long long, __VA_ARGS__)                                \
              apply(unsigned long long, VTK_UNSIGNED_LONG_LONG, unsigned long long, __VA_ARGS__)   \
                apply(float, VTK_FLOAT, float, __VA_ARGS__)                                        \
                  apply(double, VTK_DOUBLE, double, __VA_ARGS__)

template <class T>
struct vtkTypeTraits;

#define SPINDRIFT_TRAITS(Type, code, Sized, ...)                                                   \
  template <>                                                                                      \
  struct vtkTypeTraits<Type>                                                                       \
  {                                                                                                \
    static constexpr int VTK_TYPE_ID = code;                                                       \
    using SizedType = Sized;                                                                       \
  };
SPINDRIFT_FOR_EACH_NUMBER(SPINDRIFT_TRAITS, )

#define SPINDRIFT_TEMPLATE_CASE(Type, code, Sized, ...)                                            \
  case code:                                                                                       \
  {                                                                                                \
    using VTK_TT = Type;                                                                           \
    __VA_ARGS__;                                                                                   \
  }                                                                                                \
  break;
#define vtkTemplateMacro(...)                                                                      \
  SPINDRIFT_FOR_EACH_NUMBER(SPINDRIFT_TEMPLATE_CASE, __VA_ARGS__)                                  \
  SPINDRIFT_TEMPLATE_CASE(vtkIdType, VTK_ID_TYPE, vtkIdType, __VA_ARGS__)

/// Nothing calls PrintSelf here.
struct vtkIndent
{
  friend ostream& operator<<(ostream& stream, vtkIndent /*indent*/) { return stream; }
};
