# Weft's CMake package: Weft::runtime and weft_add_library().
# A checkout, an installed copy and the wheel all keep cmake/ beside runtime/, so this one file serves them all.
if(CMAKE_VERSION VERSION_LESS 3.21)
    message(FATAL_ERROR "Weft needs CMake 3.21 or newer; this is ${CMAKE_VERSION}.")
endif()
if(NOT CMAKE_C_COMPILER_LOADED)
    enable_language(C)
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/WeftPython.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WeftRuntime.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WeftAddLibrary.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/WeftAddExecutable.cmake")
if(NOT TARGET Weft::runtime)
    _weft_add_runtime()
endif()
cmake_policy(POP)
