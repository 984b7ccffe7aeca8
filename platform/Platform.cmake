# spindrift_add_platform(<target>) gives a library its own copy of the platform layer.
function(spindrift_add_platform target)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  if(WIN32)
    target_sources(${target} PRIVATE "${folder}/windows/system.cpp")
  else()
    target_sources(${target} PRIVATE "${folder}/linux/limits.cpp" "${folder}/linux/system.cpp")
  endif()
endfunction()
