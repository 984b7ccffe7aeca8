set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

if(MINGW)
  # GCC spills wide vectors as if Windows aligned the stack for them. The linker exports every
  # symbol, and ignores visibility.
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj -Wno-attributes)
endif()

# For Spindrift's own targets, and not for the code that ParaView generates.
function(spindrift_set_compile_options target)
  # The pair rule forbids fused multiply-add, and NaN coordinates must be seen, whatever flags the
  # user adds.
  set(host -ffp-contract=off -fno-fast-math -fno-math-errno -Wall -Wextra -Wshadow)
  # GCC packs pairs of cell numbers into vectors, and then stalls on reading them back.
  list(APPEND host -fno-tree-slp-vectorize)
  # Otherwise GCC leaves the clipping in a kernel as a branch, and vectorizes nothing.
  list(APPEND host -fno-trapping-math)
  set(device --expt-relaxed-constexpr)
  if(SPINDRIFT_WARNINGS_AS_ERRORS)
    list(APPEND host -Werror)
    list(APPEND device --Werror=all-warnings -Xptxas=--warn-on-spills)
  endif()
  list(TRANSFORM host PREPEND -Xcompiler= OUTPUT_VARIABLE forwarded)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${host}>"
    "$<$<COMPILE_LANGUAGE:CUDA>:${forwarded};${device}>")
endfunction()
